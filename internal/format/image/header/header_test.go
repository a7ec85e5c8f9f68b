package header_test

import (
	"bytes"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"errors"
	"fmt"
	"slices"
	"testing"

	"rea/internal/fixture"
	"rea/internal/format/image/header"
)

const sample = `int puts(const char *); int counter = 7; int main(void) { return puts("a") + counter; }`

func built(t testing.TB, with fixture.Toolchain) []byte {
	return fixture.Read(t, with.Compile(t, sample))
}

func same(t *testing.T, what string, got, want []string) {
	t.Helper()
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

func TestELFAgreesWithTheStandardLibrary(t *testing.T) {
	for _, with := range []fixture.Toolchain{fixture.GCC, fixture.I686, fixture.BigEndian} {
		t.Run(with.Name, func(t *testing.T) {
			data := built(t, with)
			oracle, err := elf.NewFile(bytes.NewReader(data))
			if err != nil {
				t.Fatal(err)
			}
			var want []string
			for _, p := range oracle.Progs {
				want = append(want, fmt.Sprint(p.ProgHeader))
			}
			libraries, _ := oracle.ImportedLibraries()
			want = append(want, libraries...)
			symbols, _ := oracle.DynamicSymbols()
			for _, s := range symbols {
				want = append(want, fmt.Sprint(s.Name, s.Value, s.Size, header.ELFVersion{Name: s.Version, Library: s.Library}))
			}
			same(t, "segments, libraries and symbols", describeELF(data), want)
		})
	}
}

// describeELF reads all that it can, as a fuzzer needs.
func describeELF(data []byte) (lines []string) {
	f, _ := header.ReadELF(data)
	if f == nil {
		return nil
	}
	programs, _ := f.Programs()
	for _, p := range programs {
		lines = append(lines, fmt.Sprint(p.ProgHeader))
	}
	tags, names := f.Linkage(programs)
	lines = append(lines, tags.Names(names, elf.DT_NEEDED)...)
	sections, _ := f.Sections()
	content := map[elf.SectionType][]byte{}
	for _, s := range sections {
		content[s.Type], _ = f.Content(s)
	}
	versions := f.Versions(content[elf.SHT_GNU_VERSYM], content[elf.SHT_GNU_VERNEED], content[elf.SHT_GNU_VERDEF], names)
	for row, s := range slices.Collect(f.Symbols(content[elf.SHT_DYNSYM], names)) {
		if row > 0 {
			lines = append(lines, fmt.Sprint(s.Name, s.Value, s.Size, versions.Of(row)))
		}
	}
	return lines
}

func TestPEAgreesWithTheStandardLibrary(t *testing.T) {
	for _, with := range []fixture.Toolchain{fixture.MinGW, fixture.MinGW32} {
		t.Run(with.Name, func(t *testing.T) {
			data := built(t, with)
			oracle, err := pe.NewFile(bytes.NewReader(data))
			if err != nil {
				t.Fatal(err)
			}
			want, _ := oracle.ImportedSymbols()
			for _, s := range oracle.Sections {
				want = append(want, fmt.Sprint(s.Name, s.VirtualAddress, s.Offset))
			}
			for _, s := range oracle.Symbols {
				want = append(want, fmt.Sprint(s.Name, s.Value))
			}
			same(t, "imports, sections and symbols", describePE(data), want)
		})
	}
}

func describePE(data []byte) (lines []string) {
	const mostImports = 1000
	f, _ := header.ReadPE(data)
	if f == nil {
		return nil
	}
	sections, _ := f.Sections()
	memory := f.Stored(sections)
	name := func(rva uint32) string { return header.StringTable(memory(rva)).At(0) }
	for library := range f.Libraries(memory) {
		for imported := range f.Imports(memory, library) {
			if len(lines) == mostImports {
				return lines
			}
			lines = append(lines, name(imported.NameAt)+":"+name(library.NameAt))
		}
	}
	for _, s := range sections {
		lines = append(lines, fmt.Sprint(s.Name, s.RVA, s.FileOffset))
	}
	for s := range f.Symbols() {
		lines = append(lines, fmt.Sprint(s.Name, s.Value))
	}
	return lines
}

func TestMachOAgreesWithTheStandardLibrary(t *testing.T) {
	data := built(t, fixture.MachO)
	oracle, err := macho.NewFile(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, s := range oracle.Sections {
		want = append(want, fmt.Sprint(s.Name, s.Addr, s.Size))
	}
	for _, s := range oracle.Symtab.Syms {
		want = append(want, fmt.Sprint(s.Name, s.Value))
	}
	same(t, "sections and symbols", describeMachO(data), want)
}

func describeMachO(data []byte) (lines []string) {
	f, _ := header.ReadMachO(data)
	if f == nil {
		return nil
	}
	commands, _ := f.Commands()
	var symbols header.MachOSymbols
	for _, c := range commands {
		if c.Kind.IsSegment() {
			segment, _ := f.Segment(c)
			for _, s := range segment.Sections {
				lines = append(lines, fmt.Sprint(s.Name, s.Address, s.Size))
			}
		} else if c.Kind == header.LCSymtab {
			symbols, _ = f.Symbols(c)
		}
	}
	for i := range symbols.Len() {
		lines = append(lines, fmt.Sprint(symbols.At(i).Name, symbols.At(i).Value))
	}
	return lines
}

func TestWhatIsThereOfACutFileComesWithTheProblem(t *testing.T) {
	const headerAndTwoSegments = 64 + 2*56
	f, err := header.ReadELF(built(t, fixture.GCC)[:headerAndTwoSegments+1])
	if err != nil {
		t.Fatal(err)
	}
	programs, err := f.Programs()
	if problem, ok := errors.AsType[*header.Problem](err); len(programs) != 2 || !ok || !problem.CutShort {
		t.Errorf("%d segments, %v", len(programs), err)
	}
}

func FuzzHeaders(f *testing.F) {
	for _, with := range []fixture.Toolchain{fixture.GCC, fixture.BigEndian, fixture.MinGW32, fixture.MachO} {
		f.Add(fixture.Read(f, with.Strip(f, with.Compile(f, sample))))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		fixture.Frugal(t)
		formats := 0
		for _, describe := range []func([]byte) []string{describeELF, describePE, describeMachO} {
			formats += min(len(describe(data)), 1)
		}
		if formats > 1 {
			t.Errorf("it is of %d formats", formats)
		}
	})
}
