package export_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"rea/internal/fixture"
)

// numberCase makes a round-trip case of code that defines long subject(int n).
func numberCase(t *testing.T, file, code string) string {
	t.Helper()
	linkage := ""
	if filepath.Ext(file) == ".cpp" {
		linkage = `extern "C" `
	}
	const frame = `#define APART __attribute__((noinline))
%[1]slong subject(int n);
#ifdef DRIVER
#include <stdio.h>
int main(void) { for (int n = 1; n < 5; n++) printf("%%ld\n", subject(n)); }
#else
%[2]s
#endif
`
	return fixture.Write(t, file, fmt.Sprintf(frame, linkage, code))
}

func TestOddRecordsKeepTheirLayoutAndTheirRegisters(t *testing.T) {
	gcc, arm64, i686 := targets[0], targets[3], targets[4]
	for _, c := range []struct {
		file  string
		on    target
		build string
		code  string
	}{
		{"literal_argument.c", gcc, "-g", `
struct span { long from, to; };
APART long weigh(struct span s, void *salt) { return s.from * 3 + s.to + (long)salt; }
long subject(int n) { return weigh((struct span){n, n + 1}, (void *)((long)n * n)) + 1; }`},
		{"tag_of_ours.c", gcc, "-g", `
struct results_ii { char c; };
APART _Complex long both(int n) { return n + 2i; }
APART int first(struct results_ii *r) { return r->c; }
long subject(int n) { _Complex long z = both(n); return first(&(struct results_ii){n}) + __real__ z * __imag__ z; }`},
		{"complex_callback.c", gcc, "-g", `
APART int given(_Complex double (*f)(int)) { return f != 0; }
long subject(int n) { return given((void *)(long)(n - 1)); }`},
		{"result_then_pointer.c", arm64, "-s", `
struct four { long v[4]; };
APART struct four make(long n) { return (struct four){{n, 1, 2, 3}}; }
static void touch(struct four *f) { f->v[1]++; }
void (*volatile use)(struct four *) = touch;
long subject(int n) { struct four f = make(n); use(&f); return f.v[0] + f.v[1] * 10; }`},
		{"leftover_floats.c", gcc, "-s", `
struct point { double x, y; };
APART struct point scale(int n) { return (struct point){n * 2., n * 3.}; }
long subject(int n) { return (long)scale(n).y + 1; }`},
		{"neighbours.c", i686, "-g", `
struct quad { double w[4]; };
APART struct quad bump(int n, struct quad q) { q.w[3] += n; return q; }
APART long total(struct quad q) { return q.w[0] + q.w[1] * 3 + q.w[3] * 7; }
long subject(int n) {
  struct quad t = bump(n, (struct quad){{1, 2, 3, 4}}), u = bump(1, t);
  for (int i = 0; i < n; i++) { struct quad x = bump(i, t); t = u; u = x; }
  return total(t) * 100 + total(u);
}`},
		{"tail_padding.cpp", gcc, "-g", `
struct base { long a; char c; base() {} };
struct derived : base { char d; };
APART long sum(derived t) { return t.a + t.c * 3 + t.d * 7; }
long subject(int n) { derived t; t.a = n; t.c = n + 1; t.d = n + 2; return sum(t); }`},
		{"parameter_pack.cpp", gcc, "-g", `
template <class... T> APART long add(long first, T... rest) { return (first + ... + (rest * 3)); }
long subject(int n) { return add(n, n + 1L, n * 5L) + 1; }`},
	} {
		t.Run(c.file, func(t *testing.T) {
			t.Parallel()
			c.on.roundTrip(t, numberCase(t, c.file, c.code), "-O2", c.build, "-shared", "-fPIC")
		})
	}
}

// The driver is built from the source, so it passes the record where the original takes it.
func TestBitFieldsDoNotChangeHowARecordIsPassed(t *testing.T) {
	for name, members := range map[string]string{"wide": "long long a : 40; float b;", "unnamed": "float a; int : 8; float b;"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source := fixture.Write(t, "bits.c", `struct bits { `+members+` };
float subject(struct bits t, int k);
#ifdef DRIVER
#include <stdio.h>
int main(void) { printf("%g", subject((struct bits){1, 2}, 4)); }
#else
float subject(struct bits t, int k) { return t.a + t.b * k; }
#endif
`)
			targets[0].roundTrip(t, source, "-O2", "-g", "-shared", "-fPIC")
		})
	}
}
