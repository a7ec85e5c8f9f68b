package main

import (
	"strings"
	"testing"

	"rea/internal/fixture"
)

func TestStoredPointersAreComparedByWhatTheyLeadTo(t *testing.T) {
	parallel(t)
	const source = `const char *last; static int counter;
		const char *more(void) { return PADDING; }
		void pick(int n, const char **out) { *out = n > 0 ? "positive" : "other"; last = "picked"; }
		void place(int n, int **out) { *out = &counter; }`
	build := func(source, padding string) string {
		return fixture.GCC.Compile(t, "const char first[] = \""+padding+"\"; char room[sizeof first] = {1};"+source, "-O1", "-shared", "-fPIC", "-s", `-DPADDING="`+padding+`"`)
	}
	c, moved := open(t, build(source, "")), strings.Repeat("moves the data ", 400)
	verdict := func(procedure, source string) string {
		return string(c.record("compare_function_behavior", `{"procedure":%q,"rebuild":%q,"parameters":["i32","buf:8"],"count":20,"ignore_result":true}`, procedure, build(source, moved)).Result)
	}
	wantIn(t, verdict("pick", source), `"status":"unchanged"`)
	wantIn(t, verdict("pick", strings.Replace(source, "positive", "negative", 1)), `"status":"changed"`, "negative")
	wantIn(t, verdict("pick", strings.Replace(source, "picked", "chosen", 1)), `"status":"changed"`, "chosen")
	wantIn(t, verdict("place", source), `"status":"unknown"`)
	moved = "" // the pointers are now equal, and their texts are not
	wantIn(t, verdict("pick", strings.Replace(source, "picked", "chosen", 1)), `"status":"changed"`, "chosen")
}

func TestANumberThatEqualsAnAddressStaysANumber(t *testing.T) {
	parallel(t)
	source := fixture.Write(t, "mask.s", ".text\n.globl mask\n.type mask, @function\nmask: cmp $0x20000, %edi\nsete %al\nret\n")
	library := fixture.GCC.CompileFile(t, source, "-shared", "-nostdlib", "-Wl,-Ttext=0x20000")
	wantIn(t, string(open(t, library).reply("procedure_assembly", `{"procedure":"mask"}`)), "cmp edi, 0x20000")
}

func TestAStringAtTheStartOfAPageHasItsReference(t *testing.T) {
	parallel(t)
	source := fixture.Write(t, "page.s", ".text\n.globl greet\n.type greet, %function\ngreet: adrp x0, text\nadd x0, x0, :lo12:text\nb puts\n"+
		".section .rodata\n.balign 4096\ntext: .asciz \"on a page boundary\"\n")
	wantIn(t, rea(t, "find", fixture.ARM64.CompileFile(t, source, "-shared"), "on a page boundary"), "1. greet")
}
