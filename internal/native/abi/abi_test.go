package abi_test

import (
	"fmt"
	"strings"
	"testing"

	"rea/internal/format/image"
	"rea/internal/native/abi"
	"rea/internal/native/arch/cpus"
	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

const records = `
struct bytes3 { char a, b, c; };
struct ints { int a, b; };
struct longs { long long a, b; };
struct mixed { double x; int n; };
struct floats3 { float v[3]; };
struct doubles4 { double a, b, c, d; };
struct large { long long a, b, c; };
struct lone { double x; };
struct extended { long double x; };
struct bits { float f; int b : 3; double d; };
union either { float f; int n; };
struct __attribute__((packed)) wire { char kind; int size; };
struct undeclared;`

// spell writes each slot as its pieces, with & before an address: "rdi+xmm0, &stack8 -> rax".
func spell(p *abi.Platform, a abi.Assignment) string {
	slot := func(s abi.Slot) string {
		var pieces []string
		for _, piece := range s.Pieces {
			if piece.Reg == ir.NoReg {
				pieces = append(pieces, fmt.Sprint("stack", piece.Offset))
			} else {
				pieces = append(pieces, p.Spec.Registers[piece.Reg].Name)
			}
		}
		return map[bool]string{true: "&"}[s.ByReference] + strings.Join(pieces, "+")
	}
	var params []string
	for _, s := range a.Params {
		params = append(params, slot(s))
	}
	text := strings.Join(params, ", ")
	if a.Result != nil {
		text += " -> " + slot(*a.Result)
	}
	if a.Pops > 0 {
		text += fmt.Sprint(" pops ", a.Pops)
	}
	return strings.TrimSpace(text)
}

func assign(t *testing.T, p *abi.Platform, prototype string) string {
	t.Helper()
	scope := ctype.NewScope(p.Model)
	if _, err := scope.Parse(records); err != nil {
		t.Fatal(err)
	}
	fn, err := scope.ParseType(prototype)
	if err != nil {
		t.Fatal(err)
	}
	a, ok := p.C.Assign(fn)
	if !ok {
		return "no place"
	}
	return spell(p, a)
}

const fiveLongs, sevenLongs = "long, long, long, long, long", "long, long, long, long, long, long, long"

func TestPlaces(t *testing.T) {
	for _, c := range []struct {
		cpu    image.Architecture
		system abi.System
		want   map[string]string
	}{
		{image.X8664, abi.Unix, map[string]string{
			"double f(int, double, char *)":                 "rdi, xmm0, rsi -> xmm0",
			"struct mixed f(struct mixed, struct ints)":     "xmm0+rdi, rsi -> xmm0+rax",
			"struct floats3 f(struct floats3)":              "xmm0+xmm1 -> xmm0+xmm1",
			"void f(struct bits, union either)":             "rdi+xmm0, rsi",
			"struct large f(struct large, int)":             "stack0, rsi -> &rdi",
			"void f(struct wire, int)":                      "stack0, rdi",
			"void f(" + fiveLongs + ", struct longs, long)": "rdi, rsi, rdx, rcx, r8, stack0, r9",
			"__int128 f(int, __int128)":                     "rdi, rsi+rdx -> rax+rdx",
			"void f(" + fiveLongs + ", __int128)":           "no place", // gcc and clang differ
			"struct extended f(struct large, long double)":  "stack0, stack32 -> st0",
			"void f(struct undeclared)":                     "no place",
		}},
		{image.X8664, abi.Windows, map[string]string{
			"double f(int, double, char *, float, int)":   "rcx, xmm1, r8, xmm3, stack32 -> xmm0",
			"struct lone f(struct lone, struct bytes3)":   "rcx, &rdx -> rax",
			"struct longs f(int, int, int, struct longs)": "rdx, r8, r9, &stack32 -> &rcx",
			"__int128 f(__int128)":                        "&rcx -> xmm0+xmm0_1",
		}},
		{image.X86, abi.Unix, map[string]string{
			"long long f(char, double, long double, int)": "stack0, stack4, stack12, stack24 -> eax+edx",
			"struct ints f(struct bytes3, int)":           "stack4, stack8 -> &stack0 pops 4",
			"float f(void)":                               "-> st0",
			"void f(__int128)":                            "no place",
		}},
		{image.X86, abi.Windows, map[string]string{
			"struct ints f(int)":  "stack0 -> eax+edx",
			"struct longs f(int)": "stack4 -> &stack0",
			"struct lone f(void)": "no place", // MinGW and MSVC differ
		}},
		{image.ARM64, abi.Unix, map[string]string{
			"struct mixed f(struct mixed, struct floats3)":             "x0+x1, v0+v1+v2 -> x0+x1",
			"struct doubles4 f(struct large)":                          "&x0 -> v0+v1+v2+v3",
			"struct large f(int)":                                      "x0 -> &x8",
			"__int128 f(int, __int128)":                                "x0, x2+x3 -> x0+x1",
			"long double f(double, long double)":                       "v0, v1+v1_1 -> v0+v0_1",
			"void f(" + sevenLongs + ", struct longs, char, char)":     "x0, x1, x2, x3, x4, x5, x6, stack0, stack16, stack24",
			"void f(struct doubles4, double, struct doubles4, double)": "v0+v1+v2+v3, v4, stack0, stack32",
		}},
		{image.ARM64, abi.Apple, map[string]string{
			"long double f(int, __int128)":                      "x0, x1+x2 -> v0",
			"void f(" + sevenLongs + ", long, char, char, int)": "x0, x1, x2, x3, x4, x5, x6, x7, stack0, stack1, stack4",
		}},
	} {
		for prototype, want := range c.want {
			if got := assign(t, abi.For(c.cpu, c.system), prototype); got != want {
				t.Errorf("%s, system %d: %s gives %s, want %s", c.cpu, c.system, prototype, got, want)
			}
		}
	}
}

func TestUnnamedFloats(t *testing.T) {
	for _, c := range []struct {
		cpu    image.Architecture
		system abi.System
		want   string
	}{
		{image.X8664, abi.Unix, "rdi, xmm0"}, {image.X8664, abi.Windows, "rcx, rdx"}, {image.X86, abi.Unix, "stack0, stack4"},
		{image.ARM64, abi.Unix, "x0, v0"}, {image.ARM64, abi.Apple, "x0, stack0"}, {image.ARM64, abi.Windows, "x0, x1"},
	} {
		p := abi.For(c.cpu, c.system)
		placer := p.C.Placer()
		named, _ := placer.Next(ctype.Integer(4, true))
		// A caller that only has the named slots must come to the same place.
		resumed := p.C.Placer()
		resumed.Skip(named)
		unnamed, _ := resumed.Unnamed(ctype.Float64)
		if got := spell(p, abi.Assignment{Params: []abi.Slot{named, unnamed}}); got != c.want {
			t.Errorf("%s, system %d: got %s, want %s", c.cpu, c.system, got, c.want)
		}
	}
}

func TestEveryCPUHasATableThatAgreesWithIt(t *testing.T) {
	for _, cpu := range cpus.All() {
		for _, system := range []abi.System{abi.Unix, abi.Windows, abi.Apple} {
			p := abi.For(cpu, system)
			if p == nil || p.Model.PointerSize != p.Spec.PointerSize || !p.C.Preserved.Has(p.Spec.SP) {
				t.Fatalf("%s, system %d: %+v", cpu, system, p)
			}
			for _, r := range append(p.C.IntResults, p.C.FloatResults...) {
				if !p.C.Volatile().Has(r) {
					t.Errorf("%s, system %d: the result register %s is preserved", cpu, system, p.Spec.Registers[r].Name)
				}
			}
		}
	}
}

func TestDWARFNumbers(t *testing.T) {
	for cpu, names := range map[image.Architecture]map[uint64]string{
		image.X8664: {1: "rdx", 5: "rdi", 7: "rsp", 15: "r15", 18: "xmm1"},
		image.X86:   {1: "ecx", 4: "esp", 21: "xmm0"},
		image.ARM64: {30: "x30", 31: "sp", 65: "v1"},
	} {
		p := abi.For(cpu, abi.Unix)
		for number, want := range names {
			if got := p.Spec.Registers[p.DWARFRegister(number)].Name; got != want {
				t.Errorf("%s: %d is %s, want %s", cpu, number, got, want)
			}
		}
		if p.DWARFRegister(1000) != ir.NoReg {
			t.Errorf("%s has a register 1000", cpu)
		}
	}
}

func TestThreadLocalDataLiesBesideTheThreadPointer(t *testing.T) {
	below, above := abi.For(image.X8664, abi.Unix).Thread, abi.For(image.ARM64, abi.Unix).Thread
	if below.Block(20, 8) != -24 || above.Block(20, 8) != 16 || above.Block(20, 64) != 64 {
		t.Errorf("got %d, %d and %d", below.Block(20, 8), above.Block(20, 8), above.Block(20, 64))
	}
}
