package image

import (
	"slices"
	"testing"

	"rea/internal/base/binread"
	"rea/internal/fixture"
)

// filesWithHandlers builds one function with a catch block and a destructor, for each kind of table.
func filesWithHandlers(t testing.TB) (files [][]byte) {
	source := fixture.Write(t, "handlers.cpp", `
		void (*volatile hook)(int);
		extern "C" { int __CxxFrameHandler3() { return 3; } int __std_terminate() { return 4; } }
		struct Lock { ~Lock() { hook(0); } };
		int main() { Lock lock; hook(1); try { hook(2); } catch (...) { return 1; } return 0; }`)
	files = append(files, fixture.Read(t, fixture.GCC.CompileFile(t, source, "-O1", "-shared", "-fPIC", "-s")))
	for _, tools := range []fixture.Toolchain{fixture.MachOARM64, fixture.MSVC} {
		files = append(files, fixture.Read(t, tools.CompileFile(t, source, "-O1", "-fexceptions", "-fcxx-exceptions")))
	}
	return files
}

func TestEveryFormatTellsCatchesFromCleanups(t *testing.T) {
	for _, file := range filesWithHandlers(t) {
		img := load(t, file, Options{})
		handlers := img.HandlersIn(0, ^uint64(0))
		for _, kind := range []HandlerKind{Catch, Cleanup} {
			if !slices.ContainsFunc(handlers, func(h Handler) bool { return h.Kind == kind }) {
				t.Errorf("%s: no handler of kind %d in %+v", img.Format, kind, handlers)
			}
		}
	}
}

// No compiler that the tests have writes the tables of __CxxFrameHandler4.
func TestCompressedTablesOfMSVC(t *testing.T) {
	tables := slices.Concat(
		[]byte{0x38, 0x10, 0, 0, 0, 0x20, 0, 0, 0, 0x50, 0, 0, 0}, make([]byte, 3), // states, try blocks and runs
		// An object at 0x28, the try's state, which is 6 bytes on, and a funclet.
		[]byte{3 << 1, (1<<2 | 1) << 1, 0x30, 0x10, 0, 0, 0x28 << 1, 6 << 3, (1<<2 | 3) << 1, 0x00, 0x10, 0, 0}, make([]byte, 3),
		[]byte{1 << 1, 1 << 1, 2 << 1, 3 << 1, 0x30, 0, 0, 0}, make([]byte, 8), // states 1 and 2, with catches at 0x30
		[]byte{2 << 1, 0x17, 8 << 1, 0x60, 0, 0, 0, 0x20 << 1, 0x10, 0x10, 0, 0, 0x44}, // int &, into 0x20, going on at +0x22
		[]byte{0, 0x20, 0x10, 0, 0}, make([]byte, 14),
		[]byte{3 << 1, 4 << 1, 1 << 1, 4 << 1, 3 << 1, 4 << 1, 0}, make([]byte, 9),
		make([]byte, 16), []byte(".H\x00"),
	)
	img := &Image{Segments: []Segment{{Start: 0, End: 0x1000, Data: tables}, {Start: 0x1000, End: 0x2000, Executable: true}}}
	img.PointerSize = 8
	reader := &scopeReader{Image: img, Scopes: &Scopes{}}
	scopes := reader.result(reader.readCompressed(Range{0x1100, 0x1200}, 0, NoScope, 0))
	want := []Scope{
		{Kind: ObjectScope, Entry: 0x1030, Object: 0x28, Next: NoScope, Outside: NoScope},
		{Kind: CatchScope, Entry: 0x1020},
		{
			Kind: CatchScope, Entry: 0x1010, Next: 1, Resumes: [2]uint64{0x1122},
			Type: CaughtType{Address: 0x60, Name: ".H"}, ByReference: true, Object: 0x20,
		},
		{Kind: UnwindScope, Entry: 0x1000, Next: 2, Outside: 2},
	}
	if scopes == nil || !slices.Equal(scopes.List, want) {
		t.Fatalf("got %+v", scopes)
	}
	for address, want := range map[uint64]int32{0x1103: NoScope, 0x1104: 0, 0x110b: 3, 0x110c: NoScope} {
		if got := scopes.ScopeAt(address); got != want {
			t.Errorf("%#x is in scope %d, not %d", address, got, want)
		}
	}
	for stored, want := range map[string]uint64{"\x08": 4, "\x01\x02": 128, "\x03\x00\x02": 1 << 14, "\x0f\x01\x00\x00\x80": 1<<31 + 1} {
		if got := compressedNumber(new(binread.At([]byte(stored), 0))); got != want {
			t.Errorf("%x is %d, not %d", stored, got, want)
		}
	}
}

func FuzzHandlerTables(f *testing.F) {
	f.Add([]byte("\x22\x05\x93\x19\x01\x00\x00\x00\x14\x00\x00\x00\x01\x00\x00\x00\x14\x00\x00\x00"))
	f.Add([]byte("\xff\xff\xff\xff\x00\x00\x00\x00\x04\x00\x00\x00\xb8\x00\x00\x00\x00\xe9"))
	f.Add([]byte("\xff\x9b\x0d\x01\x04\x00\x05\x08\x01\x01\x00\x00\xf0\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, data []byte) {
		l := newLoader(data, PE, X86)
		l.Segments = []Segment{{End: uint64(len(data)), Data: data, Executable: true}}
		l.readLandingPads(0, 0)
		for _, site := range l.CallSites {
			l.Clauses(site)
		}
		l.handlerData = []handlerData{{function: Range{End: uint64(len(data))}}}
		compressed := &scopeReader{Image: l.Image, Scopes: &Scopes{}}
		found := compressed.readCompressed(Range{}, 0, NoScope, 0)
		for _, scopes := range []*Scopes{l.ScopesOf(0), l.RegisteredScopes(0, 0), compressed.result(found)} {
			for _, h := range scopes.Handlers() {
				if h.Entry >= uint64(len(data)) {
					t.Errorf("a handler at %#x lies outside the code", h.Entry)
				}
			}
			for i := 0; scopes != nil && i < len(scopes.List); i++ {
				if int(scopes.List[i].Next) >= i {
					t.Errorf("scope %d leads on to %d", i, scopes.List[i].Next)
				}
			}
		}
	})
}
