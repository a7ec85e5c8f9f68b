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
		[]byte{0x18, 0x10, 0, 0, 0, 0x20, 0, 0, 0}, make([]byte, 7), // unwinds at 0x10, try blocks at 0x20
		[]byte{2 << 1, 0, 3 << 1, 0x00, 0x10, 0, 0}, make([]byte, 9), // no action, then a funclet
		[]byte{1 << 1, 0, 0, 2, 0x30, 0, 0, 0}, make([]byte, 8), // one block, with its catches at 0x30
		[]byte{2 << 1, 0x13, 0x01, 0x02, 9, 9, 9, 9, 0x10, 0x10, 0, 0, 0x44}, // with adjectives, a type and a continuation
		[]byte{0, 0x20, 0x10, 0, 0},
	)
	img := &Image{Segments: []Segment{{Start: 0, End: 0x1000, Data: tables}, {Start: 0x1000, End: 0x2000, Executable: true}}}
	reader := &handlerTables{Image: img, function: 0x1100}
	reader.readCompressedFuncInfo(0)
	want := []Handler{
		{Guarded: 0x1100, Entry: 0x1000, Kind: Cleanup},
		{Guarded: 0x1100, Entry: 0x1010, Kind: Catch, Resumes: [2]uint64{0x1122}},
		{Guarded: 0x1100, Entry: 0x1020, Kind: Catch},
	}
	if !slices.Equal(reader.found, want) {
		t.Errorf("got %+v", reader.found)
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
		reader := &handlerTables{Image: l.Image, found: l.RegisteredHandlers(0, Range{End: uint64(len(data))})}
		reader.readScopes(Range{End: uint64(len(data))}, 0)
		reader.readFuncInfo(0)
		reader.readCompressedFuncInfo(0)
		for _, h := range reader.found {
			if h.Entry >= uint64(len(data)) {
				t.Errorf("a handler at %#x lies outside the code", h.Entry)
			}
		}
	})
}
