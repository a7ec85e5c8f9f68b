package export_test

import (
	"strings"
	"testing"

	"rea/internal/fixture"
)

// fromApple decompiles a case's subject from Mach-O files, and runs the result here beside the source.
func fromApple(t *testing.T, source string, levels ...string) {
	t.Helper()
	here := targets[1]
	for _, compiler := range []fixture.Toolchain{fixture.MachO, fixture.MachOARM64} {
		for _, level := range levels {
			t.Run(compiler.Name+level, func(t *testing.T) {
				t.Parallel()
				file, _ := exported(t, compiler.CompileFile(t, source, level, "-shared", "-fno-stack-protector"), "subject")
				driver := fixture.GCC.CompileFile(t, source, "-DDRIVER", "-c")
				got := here.output(t, fixture.Write(t, "unit.c", file.Source), append([]string{driver}, rebuild...)...)
				want := fixture.Run(t, fixture.Clang.CompileFile(t, source, driver))
				if got != want || strings.Contains(file.Source, "rea: lost value") {
					t.Errorf("printed\n%s\nwant\n%s\nfrom\n%s", got, want, file.Source)
				}
			})
		}
	}
}

func TestSwiftsRegistersCarryTheirValues(t *testing.T) {
	fromApple(t, numberCase(t, "swift.c", `#define SWIFT APART __attribute__((swiftcall))
#define SELF __attribute__((swift_context))
#define THROWS __attribute__((swift_error_result))
struct account { long balance, limit; };
struct parts { long a, b, c, d; };
SWIFT long headroom(long extra, struct account *self SELF) { return self->limit - self->balance + extra; }
SWIFT long withdraw(long amount, struct account *self SELF, void **error THROWS) {
  if (amount > headroom(0, self)) { *error = &self->limit; return 0; }
  return self->balance += amount;
}
SWIFT long twice(long amount, struct account *self SELF, void **error THROWS) {
  return withdraw(amount * 2, self, error) + 1;
}
SWIFT struct parts divide(long n) { return (struct parts){n + 1, n * 3, n ^ 6, n << 4}; }
SWIFT void square(long *into __attribute__((swift_indirect_result)), long n) { *into = n * n; }
long subject(int n) {
  struct account mine = {10, 15};
  void *error = 0;
  long left = twice(n, &mine, &error), area;
  struct parts p = divide(n);
  square(&area, n);
  return (error ? *(long *)error * 1000 : left) + p.a + p.b * p.c - p.d + area + headroom(n, &mine);
}`), "-O0", "-O2")
}

func TestAMachOThreadLocalLeavesTheRegistersAlone(t *testing.T) {
	fromApple(t, numberCase(t, "threads.c", `__thread long total = 5, calls;
APART long note(long a, long b, double c) { total += a; calls++; return total * b + calls * c; }
long subject(int n) { return note(n, n + 2, 2.5); }`), "-O2")
}

func TestALoopThatBecomesMemsetPatternIsExportedWithIt(t *testing.T) {
	fromApple(t, numberCase(t, "pattern.c", `APART void reset(short *odds, int n) { for (int i = 0; i < n; i++) odds[i] = 1024; }
long subject(int n) { short odds[9] = {1, 2, 3, 4, 5}; reset(odds, n); return odds[0] + odds[2] + odds[4]; }`), "-O2")
}

func TestPackedStackArgumentsKeepTheirSizes(t *testing.T) {
	fromApple(t, numberCase(t, "packed.c", `
APART long last(long a, long b, long c, long d, long e, long f, long g, long h, char i, short j, int idle, char k, long l) {
  return a + h + i * 3 + j * 5 + k * 7 + l;
}
long subject(int n) { return last(1, 2, 3, 4, 5, 6, 7, n, -n, 300 * n, 9, n + 4, 1L << 40) + 1; }`), "-O1")
}
