package program

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rea/internal/fixture"
)

// cases returns switch cases that each call a function of their own, so that no compiler can merge them.
func cases(first, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "case %d: case%d(); break;\n", first+i, i%16)
	}
	return text.String()
}

func callees() string {
	text := "volatile int sink;\n#define KEEP __attribute__((noinline))\n"
	for i := range 16 {
		text += fmt.Sprintf("KEEP void case%d(void) { sink += %d; }\n", i, i+1)
	}
	return text
}

// Each function's table has as many entries as its name says, and entry i leads to case<i>.
var switches = callees() + `
KEEP void plain_12(int x) { switch (x) {` + cases(0, 12) + `} sink = 1; }
KEEP void offset_10(long x) { switch (x) {` + cases(100, 10) + `} sink = 2; }
KEEP void negative_11(int x) { switch (x) {` + cases(-5, 11) + `} sink = 3; }
KEEP void byte_13(unsigned char *p) { switch (*p) {` + cases('a', 13) + `} sink = 4; }
struct thing { long pad; unsigned kind; };
KEEP void field_14(struct thing *t) { switch (t->kind) {` + cases(0, 14) + `} sink = 5; }
KEEP void masked_16(unsigned x) { switch (x >> 3 & 15) {` + cases(0, 16) + `} sink = 6; }
KEEP void unchecked_10(unsigned x) { switch (x) {` + cases(0, 10) + `default: __builtin_unreachable(); } sink = 7; }
KEEP void loop_12(unsigned char *p, int n) { while (n--) { switch (*p++) {` + cases(0, 12) + `} sink = 8; } }
KEEP void crowded_12(int *p, int n, int a, int b, int c, int d) {
	int e = sink, f = sink, g = sink, h = sink, i = sink, j = sink, k = sink, l = sink;
	for (; n; n--) {
		switch (p[n]) {` + cases(0, 12) + `}
		sink = a++; sink = b++; sink = c++; sink = d++; sink = e++; sink = f++; sink = g++; sink = h++; sink = i++; sink = j++; sink = k++; sink = l++;
	}
}
KEEP void wide_300(int x) { switch (x) {` + strings.ReplaceAll(cases(0, 300), "break;", "sink = __COUNTER__; break;") + `} }
KEEP void threaded_4(unsigned char *p) {
	static void *const labels[] = {&&a, &&b, &&c, &&d};
	goto *labels[*p++ & 127];
a:	case0(); goto *labels[*p++ & 127];
b:	case1(); goto *labels[*p++ & 127];
c:	case2(); goto *labels[*p++ & 127];
d:	case3(); sink = 9;
}
void (*const handlers[])(void) = {case0, case1, case2, case3};
KEEP void dispatch_0(unsigned x) { if (x < 4) handlers[x](); }
int main(void) { return 0; }
`

// firstCallee returns the entry of the first function that the code at address calls.
func firstCallee(p *Program, f Function, address uint64) uint64 {
	for i, steps := blockAt(f.blocks(), address), 0; i >= 0 && steps < 4; steps++ {
		b := f.Block(int(i))
		for _, r := range p.ReferencesFrom(b.Start(), b.End()) {
			if r.Kind <= Jumps && p.FunctionAt(r.To).Exists() {
				return r.To
			}
		}
		if i = -1; b.Exit() == Falls {
			i = b.Succs()[0]
		}
	}
	return 0
}

func checkSwitch(t *testing.T, p *Program, symbols map[string]uint64, name string, entries int) {
	t.Helper()
	f := p.FunctionAt(symbols[name])
	if !f.Exists() {
		t.Errorf("%s was not found", name)
		return
	}
	tables := 0
	for _, b := range f.Blocks() {
		if b.Exit() == Unresolved {
			t.Errorf("%s has an unresolved jump before %#x", name, b.End())
		}
		if b.Exit() != Switches {
			continue
		}
		// Where every value has a case, GCC may treat the first one as the default.
		if tables++; len(b.Table().Targets) != entries && (name != "masked_16" || len(b.Table().Targets) != 15) {
			t.Errorf("%s has %d entries before %#x", name, len(b.Table().Targets), b.End())
			continue
		}
		for i, target := range b.Table().Targets {
			if firstCallee(p, f, target) != symbols[fmt.Sprint("case", (i+entries-len(b.Table().Targets))%16)] {
				t.Errorf("%s: entry %d leads to %#x", name, i, target)
				break
			}
		}
	}
	// Where the compiler used compares instead, every case is still reached.
	if got := p.Callees(f); len(got) < min(entries, 16) || entries == 0 && tables > 0 {
		t.Errorf("%s reaches %d cases, by %d tables", name, len(got), tables)
	}
}

func TestJumpTables(t *testing.T) {
	clangFor := func(name, target string) fixture.Toolchain {
		return fixture.Toolchain{Name: name, Compiler: "clang", Linker: "ld.lld", Prefix: "llvm-", Flags: []string{"--target=" + target, "-fuse-ld=lld", "-nostdlib", "-fPIE", "-pie", "-Wl,-e,main"}}
	}
	fixed := func(c fixture.Toolchain) fixture.Toolchain {
		c.Name, c.Flags = c.Name+"-fixed", []string{"-fno-pie", "-no-pie"}
		return c
	}
	for _, tools := range []fixture.Toolchain{
		fixture.GCC, fixed(fixture.GCC), fixture.Clang, fixture.ARM64, fixture.I686, fixed(fixture.I686), fixture.MinGW, fixture.MinGW32,
		fixture.MachO, fixture.MachOARM64, fixture.MSVC, clangFor("clang-arm64", "aarch64-linux-gnu"), clangFor("clang-i686", "i686-linux-gnu"),
	} {
		for _, level := range []string{"-O0", "-O1", "-Os", "-O3"} {
			t.Run(tools.Name+level, func(t *testing.T) {
				t.Parallel()
				path := tools.Compile(t, switches, level)
				symbols, p := tools.Symbols(t, path), analyze(t, tools.Strip(t, path))
				checkInvariants(t, p)
				for name := range symbols {
					var entries int
					if _, count, _ := strings.Cut(name, "_"); strings.Contains(switches, "void "+name+"(") && count != "" {
						_, _ = fmt.Sscan(count, &entries)
						checkSwitch(t, p, symbols, name, entries)
					}
				}
			})
		}
	}
}

func TestTableOfFiveThousandCases(t *testing.T) {
	source := callees() + "void big(int x) { switch (x) {" + cases(0, 5000) + "} }\nint main(void) { return 0; }"
	for _, tools := range []fixture.Toolchain{fixture.GCC, fixture.ARM64} {
		path := tools.Compile(t, source, "-O0")
		checkSwitch(t, analyze(t, tools.Strip(t, path)), tools.Symbols(t, path), "big", 5000)
	}
}

// Microsoft's compiler indexes a table of image-relative offsets by a table of bytes, both after the code.
func TestTwoLevelTableOfImageOffsets(t *testing.T) {
	const source = `
.intel_syntax noprefix
.text
.globl main
main:	sub ecx, 10
	cmp ecx, 6
	ja done
	lea rdx, [rip + __ImageBase]
	movsxd rax, ecx
	.byte 0x0f, 0xb6, 0x84, 0x02	# movzx eax, byte ptr [rdx + rax + indexes]
	.rva indexes
	.byte 0x8b, 0x8c, 0x82		# mov ecx, [rdx + rax*4 + offsets]
	.rva offsets
	add rcx, rdx
	jmp rcx
one:	mov eax, 1
	ret
two:	mov eax, 2
done:	ret
.p2align 2
offsets: .rva one, two, done
indexes: .byte 0, 2, 1, 2, 2, 0, 1
`
	path := fixture.MSVC.CompileFile(t, fixture.Write(t, "main.s", source))
	symbols, p := fixture.MSVC.Symbols(t, path), analyze(t, fixture.MSVC.Strip(t, path))
	table := p.Function(0).Block(1).Table()
	if p.NumFunctions() != 1 || table == nil || table.Address != symbols["offsets"] || !slices.Equal(table.Targets, []uint64{symbols["one"], symbols["two"], symbols["done"]}) {
		t.Errorf("%d functions, table %+v", p.NumFunctions(), table)
	}
}

// tableEntries returns where the linker's kept relocations put code offsets among the constants.
func tableEntries(t *testing.T, path string) map[uint64]bool {
	t.Helper()
	entries := map[uint64]bool{}
	inConstants := false
	for line := range strings.Lines(fixture.Run(t, "readelf", "-rW", path)) {
		if fields := strings.Fields(line); strings.HasPrefix(line, "Relocation section") {
			inConstants = strings.HasSuffix(fields[2], ".rodata'")
		} else if inConstants && len(fields) > 4 && (fields[4] == ".text" || strings.HasPrefix(fields[4], ".L")) {
			address, _ := strconv.ParseUint(fields[0], 16, 64)
			entries[address] = true
		}
	}
	return entries
}

func compareTables(t *testing.T, p *Program, want map[uint64]bool) {
	t.Helper()
	got := map[uint64]bool{}
	var extra, missing []uint64
	for _, f := range p.Functions() {
		for _, b := range f.Blocks() {
			for i := 0; b.Table() != nil && b.Table().EntrySize == 4 && i < len(b.Table().Targets); i++ {
				at := b.Table().Address + uint64(4*i)
				if got[at] = true; !want[at] {
					extra = append(extra, at)
				}
			}
		}
	}
	for at := range want {
		if !got[at] && (got[at-4] || !want[at-4]) {
			missing = append(missing, at)
		}
	}
	if t.Logf("%d of %d entries", len(got), len(want)); len(want) == 0 || len(extra)+len(missing) > 0 {
		t.Errorf("extra entries %#x; missing from %#x", extra, missing)
	}
}

func TestTablesOfRealLibrariesMatchTheirRelocations(t *testing.T) {
	for _, c := range []struct {
		tools   fixture.Toolchain
		library string
	}{{fixture.GCC, "libsqlite3.a"}, {fixture.GCC, "liblua5.4.a"}, {fixture.GCC, "libzstd.a"}, {fixture.I686, "libgomp.a"}} {
		t.Run(c.tools.Name+"/"+c.library, func(t *testing.T) {
			t.Parallel()
			path := linkWhole(t, c.tools, c.library, "-Wl,--emit-relocs")
			img, want := load(t, path), tableEntries(t, path)
			img.Symbols = nil
			compareTables(t, analyzeImage(t, img), want)
			img.Unwind = nil
			compareTables(t, analyzeImage(t, img), want)
		})
	}
}

func TestStateMachineEnteredWithAConstantIndex(t *testing.T) {
	const source = `
.intel_syntax noprefix
.text
.globl main
main:	mov eax, 1
again:	lea rcx, [rip + states]
	movsxd rax, dword ptr [rcx + rax*4]
	add rax, rcx
	jmp rax
zero:	ret
one:	mov eax, 2
	jmp again
two:	xor eax, eax
	jmp again
.section .rodata
.p2align 2
states:	.long zero - states, one - states, two - states, 0
`
	path := fixture.GCC.CompileFile(t, fixture.Write(t, "main.s", source), "-Wl,-z,noexecstack")
	symbols, p := fixture.GCC.Symbols(t, path), analyze(t, fixture.GCC.Strip(t, path))
	main := p.FunctionAt(symbols["main"])
	if main.NumBlocks() != 5 || !slices.Equal(main.Block(1).Table().Targets, []uint64{symbols["zero"], symbols["one"], symbols["two"]}) {
		t.Errorf("blocks %+v", main.blocks())
	}
}
