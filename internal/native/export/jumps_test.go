package export_test

import (
	"testing"

	"rea/internal/fixture"
)

func TestAJumpToTheAddressOfALabelStaysInTheFunction(t *testing.T) {
	source := numberCase(t, "labels.c", `APART static int pick(int a, int b) {
  void *volatile next = a > b ? &&more : &&less;
  goto *next;
more: return a * 3 - b;
less: return b * 5 + a;
}
APART static int threaded(int x) {
  static void *const steps[] = {&&add, &&multiply, &&negate};
  void *code[8], **next = code;
  for (int i = 0; i < 7; i++) code[i] = steps[(i * x + i / 2) % 3];
  code[7] = &&end;
  goto **next++;
add: x += 3; goto **next++;
multiply: x *= 5; goto **next++;
negate: x = -x; goto **next++;
end: return x;
}
long subject(int n) { return pick(n, 2) * 100000L + threaded(n); }`)
	builds(t, source, "gcc -O2", "clang -O0", "arm64 -O2")
}

// The target is looked up once, and kept in the frame beside an object whose address is taken.
func TestASwitchWhoseTargetIsSpilledKeepsItsCases(t *testing.T) {
	library := fixture.GCC.CompileFile(t, fixture.Write(t, "spilled.s", `.intel_syntax noprefix
.globl subject
.type subject, @function
subject: push rbx; sub rsp, 32; mov ebx, 3; mov qword ptr [rsp], 1
  and edi, 1; lea rcx, [rip+table]; movsxd rax, dword ptr [rcx+rdi*4]; add rax, rcx; mov [rsp+16], rax
  jmp [rsp+16]
doubles: shl qword ptr [rsp], 1; jmp again
adds: add qword ptr [rsp], 5
again: mov rdi, rsp; call [rip+hook]; dec ebx; jz done
  jmp [rsp+16]
done: mov rax, [rsp]; add rsp, 32; pop rbx; ret
.size subject, .-subject
bump: inc qword ptr [rdi]; ret
.data
hook: .quad bump
.section .rodata
table: .long doubles-table, adds-table
`), "-shared")
	file, _ := exported(t, library, "subject")
	const main = `int printf(const char *, ...); int main(void) { return !printf("%ld %ld", subject(0), subject(1)); }`
	if got := targets[0].output(t, fixture.Write(t, "unit.c", file.Source+main), rebuild...); got != "15 19" {
		t.Errorf("printed %s from\n%s", got, file.Source)
	}
}

// The compiler checks no index, and folds the first case into the table's address.
func TestASwitchWithNoDefaultKeepsItsCases(t *testing.T) {
	source := numberCase(t, "unchecked.c", `#define NEVER default: __builtin_unreachable();
APART int from_below(int k, int a) {
  switch (k) { case -2: return a + 5; case -1: return a % 5; case 0: return a ^ 5; case 1: return a / 5; case 2: return -a; NEVER }
}
APART int from_above(unsigned k, int a, int b) {
  switch (k) { case 4: a += b; break; case 5: a %= b; break; case 6: a ^= b; break; case 7: a /= b; break; case 8: a = -a; break; NEVER }
  switch (b) { case 1: return a + 1; case 2: return a / 3; case 3: return a * a; case 4: return a % 9; case 5: return ~a; NEVER }
}
long subject(int n) { return from_below(n - 3, 77) * 10000L + from_above(n + 4, 77, 6 - n); }`)
	builds(t, source, "i686 -O1", "i686 -O2", "i686 -Os")
}

func TestHardenedAndProfiledCallsAreCalls(t *testing.T) {
	source := numberCase(t, "hardened.c", `static long mix(long a, long b) { return a * 7 - b / 2; }
long (*volatile step)(long, long) = mix;
APART static long last(long a) { return step(a, 3); }
long subject(int n) {
  long sum = 0;
  for (int i = 0; i < n; i++) sum += step(n + i, sum) ^ 3;
  return sum + last(n);
}`)
	builds(t, source,
		"gcc -O2 -mindirect-branch=thunk -mfunction-return=thunk",
		"i686 -O2 -mindirect-branch=thunk-inline -mfunction-return=thunk-inline",
		"clang -O2 -mretpoline", "clang -O2 -mlvi-cfi", "arm64 -O2 -mharden-sls=all",
		"arm64 -O2 -fsanitize=shadow-call-stack -ffixed-x18 -fno-exceptions",
		"gcc -O2 -pg -mfentry", "gcc -O2 -fzero-call-used-regs=all", "clang -Oz")
}

func TestAComparisonThatPopsTwoFloatsLeavesNone(t *testing.T) {
	source := numberCase(t, "compare.c", `APART int less(double a, double b) { return a < b; }
long subject(int n) { return less(n, 2.5); }`)
	builds(t, source, "i686 -O0 -march=i586")
}

func TestOutlinedFragmentsWorkInTheirCallers(t *testing.T) {
	source := numberCase(t, "outlined.c", `struct gauge { long (*read)(struct gauge *, int); int low, high; };
static long total;
APART static void note(long a, long b, long c) { total = total * 3 + a + b * 5 + c * 7; }
static long next(struct gauge *g, int by) { return g->low += by; }
#define STEP(bit) if (g->read(g, 7) & bit) note(g->low * 5 + 1, g->high ^ 9, bit);
APART void survey(struct gauge *g) { STEP(1) STEP(2) STEP(4) STEP(8) g->high = 0; }
#define SCALED(k) APART long times##k(long a, long b) { note(a, b, 3); note(b, a, 4); note(a, a, 5); return a * k + b; }
SCALED(3) SCALED(5) SCALED(7)
long subject(int n) {
  long sum = times3(n, 2) + times5(n, 3) + times7(2, n);
  survey(&(struct gauge){next, n, n * 2});
  return total + sum;
}`)
	clang := target{"clang", fixture.Clang, []string{"--target=aarch64-linux-gnu", "-fuse-ld=lld"}, fixture.ARM64, "qemu-aarch64"}
	clang.roundTrip(t, source, "-Oz", "-shared", "-fPIC", "-s")
}
