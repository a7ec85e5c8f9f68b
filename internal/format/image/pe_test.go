package image

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/format/image/header"
)

func assembleDLL(t *testing.T, cpu, source string, flags ...string) []byte {
	t.Helper()
	with := fixture.MSVC
	with.Flags = []string{"--target=" + cpu + "-pc-windows-msvc", "-fuse-ld=lld", "-nostdlib", "-Wl,/dll,/noentry"}
	return fixture.Read(t, with.CompileFile(t, fixture.Write(t, "library.s", source), flags...))
}

// hybrid has a load configuration whose code map gives the second 8 bytes of the code to x86-64.
const hybrid = `
.text
code: .fill 16, 1, 0
.section .rdata, "dr"
.globl _load_config_used
.balign 8
_load_config_used: .long 0xd0
.fill 0xc4, 1, 0
.quad metadata
metadata: .long 1
.rva map
.long 1
map: .rva code+8+2
.long 8
`

func TestAHybridFileIsNotReadAsOneCPU(t *testing.T) {
	_, err := Load(assembleDLL(t, "x86_64", hybrid), Options{})
	problem, _ := errors.AsType[*Error](err)
	if problem == nil || problem.Cause != UnsupportedCPU || !strings.Contains(err.Error(), "ARM64EC") {
		t.Errorf("ARM64EC gave %v", err)
	}
	both := load(t, assembleDLL(t, "aarch64", hybrid), Options{})
	text := both.Section(".text")
	if want := []Range{{text.Start + 8, text.Start + 16}}; !slices.Equal(both.DataInCode, want) {
		t.Errorf("ARM64X sets aside %x, want %x", both.DataInCode, want)
	}
}

func TestAForwardedExportIsAtTheNameOfItsTarget(t *testing.T) {
	m := load(t, assembleDLL(t, "x86_64", ".text\nret\n", "-Wl,/export:Nap=kernel32.Sleep"), Options{})
	if len(m.Symbols) != 1 || m.Symbols[0].Name != "Nap" || !m.Symbols[0].Exported || m.Symbols[0].Kind != Object {
		t.Fatalf("symbols are %+v", m.Symbols)
	}
	if s := m.Symbols[0]; string(m.Bytes(s.Address)[:s.Size]) != "kernel32.Sleep\x00" {
		t.Errorf("it leads to %q", m.Bytes(s.Address)[:s.Size])
	}
}

func TestFixedOrdinalsHaveNames(t *testing.T) {
	for _, c := range []struct {
		library string
		ordinal uint16
		want    string
	}{
		{"WS2_32.dll", 23, "socket"},
		{"ws2_32.dll", 10, "ioctlsocket"},
		{"WSOCK32.dll", 10, "inet_addr"},
		{"WS2_32.dll", 116, "WSACleanup"},
		{"OLEAUT32.dll", 26, "SafeArrayPutElement"},
		{"WS2_32.dll", 24, "WS2_32_24"},
		{"other.dll", 23, "other_23"},
	} {
		if got := ordinalName(c.library, c.ordinal); got != c.want {
			t.Errorf("%s %d is %s, want %s", c.library, c.ordinal, got, c.want)
		}
	}
}

func TestConstantsMergedIntoCodeGetTheirOwnSection(t *testing.T) {
	var table strings.Builder
	table.WriteString("GCTL")
	for i, name := range []string{".rdata", ".rdata$r", ".text$mn", ".xdata$x"} {
		fmt.Fprintf(&table, "%c\x10\x00\x00\x10\x00\x00\x00%s\x00", 0x10*i, name)
		table.WriteString("\x00\x00\x00"[:-table.Len()&3])
	}
	l := &peLoader{loader: newLoader(nil, PE, X86), header: new(header.PE)}
	l.Segments = []Segment{{Start: 0x1000, End: 0x1040, Executable: true}}
	l.Sections = []Section{l.Segments[0].asSection()}
	l.carveConstantGroups([]byte(table.String()))
	var code []Range
	for _, s := range l.Sections {
		if s.Code && s.End > s.Start {
			code = append(code, Range{s.Start, s.End})
		}
	}
	if want := []Range{{0x1020, 0x1030}}; !slices.Equal(code, want) {
		t.Errorf("code is %x, want %x", code, want)
	}
}

func TestAChainedARM64RecordIsAFragment(t *testing.T) {
	for codes, want := range map[string]bool{
		"\xe5\x09\xe4":         true,
		"\xd2\xc4\xe5\x03\xe4": true,
		"\xd2\xe5\x03\xe4":     false, // the second byte of a code
		"\x03\xe4\xe5":         false, // an epilogue's
	} {
		if continuesFrame([]byte(codes)) != want {
			t.Errorf("%x: want %t", codes, want)
		}
	}
}

// FuzzPETables feeds the readers of linker tables that no compiler in the tests writes.
func FuzzPETables(f *testing.F) {
	f.Add([]byte("GCTL\x00\x10\x00\x00\x10\x00\x00\x00.rdata\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		l := &peLoader{loader: newLoader(data, PE, ARM64), header: new(header.PE)}
		l.Segments = []Segment{{Start: 0x1000, End: 0x2000, Data: data[:min(len(data), 0x1000)], Executable: true}}
		l.Sections = []Section{l.Segments[0].asSection()}
		l.carveConstantGroups(data)
		continuesFrame(data)
		if err := l.checkHybrid(0x1000); err != nil {
			t.Fatal(err)
		}
		for _, s := range l.Sections {
			if s.Start > s.End || s.Start < 0x1000 || s.End > 0x2000 {
				t.Fatalf("section %+v", s)
			}
		}
	})
}
