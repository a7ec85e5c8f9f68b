package image

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"rea/internal/fixture"
	"rea/internal/format/image/header"
)

const sample = `
int puts(const char *);
int counter = 7;
int helper(int x) { return x + counter; }
int (*hook)(int) = helper;
int *many[70] = {[0 ... 69] = &counter};
__attribute__((constructor)) void early(void) { counter++; }
int main(int argc, char **argv) { puts(argv[0]); return hook(argc); }
`

func load(t testing.TB, data []byte, options Options) *Image {
	t.Helper()
	m, err := Load(data, options)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func importSlot(m *Image, name string) *Relocation {
	for i, r := range m.Relocations {
		if r.Kind == External && m.Imports[r.Import].Name == name {
			return &m.Relocations[i]
		}
	}
	return nil
}

func withoutSectionHeaders(data []byte) []byte {
	data = slices.Clone(data)
	clear(data[0x28:0x30])
	clear(data[0x3c:0x40])
	return data
}

func TestEveryFormatGivesTheSameModel(t *testing.T) {
	for _, c := range []struct {
		name        string
		tools       fixture.Toolchain
		flags       []string
		format      Format
		cpu         Architecture
		relocatable bool
	}{
		{"pie", fixture.GCC, nil, ELF, X8664, true},
		{"fixed", fixture.GCC, []string{"-no-pie", "-fno-pie"}, ELF, X8664, false},
		{"shared", fixture.GCC, []string{"-shared", "-fPIC"}, ELF, X8664, true},
		{"relr", fixture.GCC, []string{"-Wl,-z,pack-relative-relocs"}, ELF, X8664, true},
		{"android", fixture.Clang, []string{"-fuse-ld=lld", "-Wl,--pack-dyn-relocs=android"}, ELF, X8664, true},
		{"arm64", fixture.ARM64, nil, ELF, ARM64, true},
		{"i686", fixture.I686, nil, ELF, X86, true},
		{"pe", fixture.MinGW, nil, PE, X8664, true},
		{"pe32", fixture.MinGW32, nil, PE, X86, false},
		{"macho", fixture.MachO, nil, MachO, X8664, true},
		{"macho-arm64", fixture.MachOARM64, nil, MachO, ARM64, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := c.tools.Compile(t, sample, c.flags...)
			data, want := fixture.Read(t, path), c.tools.Symbols(t, path)
			m := load(t, data, Options{})
			if !bytes.Equal(data, fixture.Read(t, path)) {
				t.Error("loading changed the caller's bytes")
			}
			if m.Format != c.format || m.Architecture != c.cpu || m.Relocatable != c.relocatable || len(m.Warnings) > 0 {
				t.Errorf("got %s %s, relocatable %v, warnings %q", m.Format, m.Architecture, m.Relocatable, m.Warnings)
			}
			if s := m.SymbolsAt(want["helper"]); len(s) == 0 || s[0].Name != "helper" || s[0].Kind != Function {
				t.Errorf("symbols at helper: %v", s)
			}
			if got, _ := m.Pointer(want["hook"]); got != want["helper"] {
				t.Errorf("hook holds %#x, want %#x", got, want["helper"])
			}
			if got := m.RelocationsIn(want["many"], want["many"]+70*uint64(m.PointerSize)); c.relocatable && len(got) != 70 {
				t.Errorf("%d relocations in an array of 70 pointers", len(got))
			}
			if r := importSlot(m, "puts"); r == nil || !m.SectionAt(r.Address).Slots {
				t.Errorf("the slot of puts: %+v", r)
			}
			if c.format != PE && !slices.Contains(m.Initializers, want["early"]) {
				t.Errorf("initializers %#x lack %#x", m.Initializers, want["early"])
			}
			if !slices.ContainsFunc(m.Unwind, func(u Unwind) bool { return u.Start == want["main"] && !u.Fragment }) {
				t.Error("no unwind entry for main")
			}
			if offset, ok := m.FileOffset(want["counter"]); !ok || data[offset] != 7 {
				t.Errorf("counter is not at file offset %#x", offset)
			}
		})
	}
}

func TestELFWithoutSectionHeadersKeepsItsTables(t *testing.T) {
	for _, flags := range [][]string{{"-shared", "-fPIC"}, {"-pie"}} {
		data := fixture.Read(t, fixture.GCC.Compile(t, sample, flags...))
		full, bare := load(t, data, Options{}), load(t, withoutSectionHeaders(data), Options{})
		if !bare.Sectionless || !slices.Equal(full.Relocations, bare.Relocations) || !slices.Equal(full.Imports, bare.Imports) || !slices.Equal(full.Unwind, bare.Unwind) {
			t.Errorf("%v: the tables differ", flags)
		}
	}
}

func TestThreadLocalTemplate(t *testing.T) {
	m := load(t, fixture.Read(t, fixture.GCC.Compile(t, "__thread int a = 5, b; int f(void) { return a + b; }", "-shared", "-fPIC")), Options{})
	if m.TLS == nil || m.TLS.Size != 8 || !bytes.Equal(m.TLS.Data, []byte{5, 0, 0, 0}) {
		t.Errorf("template %+v", m.TLS)
	}
	if !slices.ContainsFunc(m.Relocations, func(r Relocation) bool { return r.Kind == TLSOffset && r.Target == 4 && r.Import < 0 }) {
		t.Errorf("no offset for b in %+v", m.Relocations)
	}
}

func TestDLLExports(t *testing.T) {
	path := fixture.MinGW.Compile(t, "__declspec(dllexport) int answer(void) { return 42; }", "-shared")
	m := load(t, fixture.Read(t, fixture.MinGW.Strip(t, path)), Options{})
	want := []Symbol{{Name: "answer", Address: fixture.MinGW.Symbols(t, path)["answer"], Kind: Function, Exported: true}}
	if !m.Library || !slices.Equal(m.Symbols, want) {
		t.Errorf("symbols %+v", m.Symbols)
	}
}

func TestUniversalFileSelectsASlice(t *testing.T) {
	path := fixture.Write(t, "fat", "")
	fixture.Run(t, "llvm-lipo", "-create", fixture.MachO.Compile(t, sample), fixture.MachOARM64.Compile(t, sample), "-output", path)
	data := fixture.Read(t, path)
	if id, err := Identify(data); err != nil || len(id.Slices) != 2 || id.Architecture != X8664 {
		t.Errorf("identity %+v, %v", id, err)
	}
	m := load(t, data, Options{Architecture: ARM64})
	if offset, _ := m.FileOffset(m.Entry); m.Architecture != ARM64 || !bytes.HasPrefix(data[offset:], m.Bytes(m.Entry)[:16]) {
		t.Error("the arm64 slice is not mapped from its place in the file")
	}
	wantCause(t, data, Options{Architecture: X86}, UnsupportedCPU)
}

// chainedFile is a Mach-O file whose data holds a rebase and then a bind of _puts.
func chainedFile(format uint16, rebase, bind uint64) []byte {
	const base = 0x100000000
	le := func(fields ...any) (out []byte) {
		for _, f := range fields {
			out, _ = binary.Append(out, binary.LittleEndian, f)
		}
		return out
	}
	fixups := le([]uint32{0, 28, 60, 64, 1, 1, 0}, []uint32{1, 8}, uint32(24), []uint16{0x4000, format}, uint64(0), uint32(0), []uint16{1, 0x200}, uint32(0xfe), []byte("_puts\x00"))
	file := make([]byte, 0x400)
	copy(file, le([]uint32{0xfeedfacf, 0x0100000c, 2, 2, 2, 88, 0x200000, 0},
		[]uint32{uint32(header.LCSegment64), 72}, [16]byte{'D'}, []uint64{base, 0x400, 0, 0x400}, []uint32{3, 3, 0, 0},
		[]uint32{uint32(header.LCChainedFixups) | 1<<31, 16, 0x300, uint32(len(fixups))}))
	copy(file[0x200:], le(rebase, bind))
	copy(file[0x300:], fixups)
	return file
}

func TestChainedFixups(t *testing.T) {
	for name, data := range map[string][]byte{
		"absolute":      chainedFile(chain64, 2<<51|0x100000123, 1<<63),
		"offset":        chainedFile(chain64Offset, 2<<51|0x123, 1<<63),
		"arm64e":        chainedFile(chainARM64E, 1<<51|0x100000123, 1<<62),
		"arm64e signed": chainedFile(chainARM64EUserland24, 1<<63|1<<51|0xbeef<<32|0x123, 3<<62|0xbeef<<32),
	} {
		m := load(t, data, Options{})
		pointer, _ := m.Pointer(m.Base + 0x200)
		if r := importSlot(m, "puts"); pointer != m.Base+0x123 || r == nil || r.Address != m.Base+0x208 || r.Target != 0 {
			t.Errorf("%s: pointer %#x, slot %+v", name, pointer, r)
		}
	}
}

func wantCause(t *testing.T, data []byte, options Options, want Cause) {
	t.Helper()
	_, err := Load(data, options)
	if e := (*Error)(nil); !errors.As(err, &e) || e.Cause != want {
		t.Errorf("got %v, want cause %d", err, want)
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	elf := fixture.Read(t, fixture.GCC.Compile(t, sample))
	patched := func(offset int, value byte) []byte {
		data := slices.Clone(elf)
		data[offset] = value
		return data
	}
	wantCause(t, nil, Options{}, Empty)
	wantCause(t, []byte("#!/bin/sh\n"), Options{}, UnknownFormat)
	wantCause(t, []byte("\xca\xfe\xba\xbe\x00\x00\x00\x41"), Options{}, UnknownFormat)
	wantCause(t, patched(0x36, 3), Options{}, Corrupt)
	wantCause(t, patched(16, 1), Options{}, Unsupported)
	wantCause(t, patched(18, 243), Options{}, UnsupportedCPU)
	wantCause(t, elf, Options{Raw: true, Architecture: ARM64, LoadAddress: 0x1000}, BadOptions)
	for _, tools := range []fixture.Toolchain{fixture.GCC, fixture.MinGW, fixture.MachO} {
		data := fixture.Read(t, tools.Compile(t, sample))
		for _, size := range []int{10, 100, 3000} {
			wantCause(t, data[:size], Options{}, Truncated)
		}
	}
	if id, _ := Identify(patched(18, 243)); id.Architecture != "riscv64" || id.Supported {
		t.Errorf("identity %+v", id)
	}
}

// checkModel fails when a file that loaded breaks what the Image promises.
func checkModel(t *testing.T, data []byte) {
	t.Helper()
	m, err := Load(data, Options{})
	if err != nil {
		if e := (*Error)(nil); !errors.As(err, &e) {
			t.Fatalf("untyped error %v", err)
		}
		return
	}
	for i, s := range m.Segments {
		if s.Start >= s.End || uint64(len(s.Data)) > s.End-s.Start || i > 0 && m.Segments[i-1].End > s.Start {
			t.Fatalf("bad segment %d", i)
		}
	}
	for i, s := range m.Sections {
		if s.Start >= s.End || m.SegmentAt(s.End-1) == nil || i > 0 && m.Sections[i-1].End > s.Start {
			t.Fatalf("bad section %+v", s)
		}
	}
	for i, r := range m.Relocations {
		if int(r.Import) >= len(m.Imports) || i > 0 && m.Relocations[i-1].Address >= r.Address {
			t.Fatalf("bad relocation %+v", r)
		}
	}
}

func seedFiles(t testing.TB) [][]byte {
	files := [][]byte{chainedFile(chainARM64E, 1<<51, 1<<62)}
	for _, tools := range []fixture.Toolchain{fixture.GCC, fixture.I686, fixture.MinGW, fixture.MinGW32, fixture.MachOARM64} {
		files = append(files, fixture.Read(t, tools.Strip(t, tools.Compile(t, sample))))
	}
	return append(append(files, withoutSectionHeaders(files[1])), filesWithHandlers(t)...)
}

func TestMutatedFilesLoadOrFailCleanly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, file := range seedFiles(t) {
		for range 2000 {
			checkModel(t, fixture.Mutate(random, file))
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, file := range seedFiles(f) {
		f.Add(file)
	}
	f.Fuzz(checkModel)
}
