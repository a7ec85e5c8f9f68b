package decomp_test

import (
	"testing"

	"rea/internal/fixture"
)

func appleAssembly(t *testing.T, code string) string {
	t.Helper()
	return fixture.MachOARM64.CompileFile(t, fixture.Write(t, "code.s", ".text\n.p2align 2\n.globl _f\n_f:\n"+code), "-shared")
}

const (
	enterFrame = "stp x20, x19, [sp, -32]!\nstp x29, x30, [sp, 16]\nadd x29, sp, 16\n"
	leaveFrame = "ldp x29, x30, [sp, 16]\nldp x20, x19, [sp], 32\nret\n"
)

func TestObjectiveCsRegisterVariantsTakeTheirOwnRegisters(t *testing.T) {
	b := open(t, appleAssembly(t, enterFrame+"ldr x19, [x0]\nbl _objc_retain_x2\nmov x20, x0\nbl _objc_release_x19\nmov x0, x20\n"+leaveFrame))
	b.shows("f", `objc_retain\(a3\);\s+objc_release\(p1\);\s+return`)
}

func TestApplesStackProbeIsLeftOut(t *testing.T) {
	b := open(t, appleAssembly(t, enterFrame+`mov w9, 0x2000
adrp x16, ___chkstk_darwin@GOTPAGE
ldr x16, [x16, ___chkstk_darwin@GOTPAGEOFF]
blr x16
sub sp, sp, 0x2000
mov x2, x1
mov x1, x0
mov x0, sp
bl _memcpy
add sp, sp, 0x2000
`+leaveFrame))
	b.shows("f", `memcpy\(&?local_\w+, a1, size\)`)
	b.shows("f", `!chkstk`)
}

func TestAnUnknownVariadicFunctionIsGivenItsStackArguments(t *testing.T) {
	const source = `void *list_of(void *first, ...);
int f(void *a, void *b) { return list_of(a, b, 77L, (void *)0) != 0; }`
	b := open(t, fixture.MachOARM64.Compile(t, source, "-O2", "-shared"))
	b.shows("f", `\.\.\.\)\)list_of\)\(a1, a2, 77, 0\)`)
}

func TestAVariadicMessageIsGivenItsStackArgumentsThroughItsStub(t *testing.T) {
	const stub = `.globl "_objc_msgSend$arrayWithObjects:"
mov x2, 0
bl "_objc_msgSend$arrayWithObjects:"
"_objc_msgSend$arrayWithObjects:":
mov x1, 64
b _objc_msgSend
`
	b := open(t, appleAssembly(t, `sub sp, sp, 32
stp x29, x30, [sp, 16]
stp x2, xzr, [sp]
mov x2, x1
bl "_objc_msgSend$arrayWithObjects:"
ldp x29, x30, [sp, 16]
add sp, sp, 32
ret
`+stub))
	b.shows("f", `arrayWithObjects\w*\)\(a1, \w+, a2, a3, 0\)`)
}

func TestAJumpThroughARelativePointerIsATailCall(t *testing.T) {
	b := open(t, appleAssembly(t, "ldr x8, [x0]\nldrsw x9, [x8]\nadd x2, x9, x8\nmov x0, 5\nbr x2\n"))
	b.shows("f", `return .*\)\(5`)
}

func TestASwiftLibrarysMethodIsGivenSelfAndMayThrow(t *testing.T) {
	const source = `#define SWIFT __attribute__((swiftcall))
SWIFT long load(long n, void *self __attribute__((swift_context)), void **error __attribute__((swift_error_result)))
  __asm__("_$s4Demo4FileC4loadyS2iKF");
long f(void **files) {
  void *error = 0;
  long size = load(7, files[2], &error);
  return error ? -1 : size;
}`
	for _, compiler := range []fixture.Toolchain{fixture.MachO, fixture.MachOARM64} {
		b := open(t, compiler.Compile(t, source, "-O2", "-shared"))
		b.shows("f", `loadyS2iKF\(7, a1(\[2\]|->field_10), 0[,)]`)
		b.shows("f", `\.error`)
	}
}

func TestAnUnknownFunctionOfAFloatMayGiveAPointer(t *testing.T) {
	const source = `void *box(double); int drop(void *);
int f(double *p) { void *boxed = box(*p); return boxed ? drop(boxed) + *(int *)boxed : 0; }`
	b := open(t, fixture.MachOARM64.Compile(t, source, "-O2", "-shared"))
	b.shows("f", `drop\(p1\)`)
}
