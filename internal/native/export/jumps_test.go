package export_test

import "testing"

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
	builds(t, source, "i686 -O2", "i686 -Os")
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
		"gcc -O2 -pg -mfentry", "gcc -O2 -fzero-call-used-regs=all", "clang -Oz")
}

func TestAComparisonThatPopsTwoFloatsLeavesNone(t *testing.T) {
	source := numberCase(t, "compare.c", `APART int less(double a, double b) { return a < b; }
long subject(int n) { return less(n, 2.5); }`)
	builds(t, source, "i686 -O0 -march=i586")
}
