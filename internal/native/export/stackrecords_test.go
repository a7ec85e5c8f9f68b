package export_test

import (
	"fmt"
	"strings"
	"testing"

	"rea/internal/fixture"
)

// In these the callee's code does not show where its record ends.
var recordsOnTheStack = map[string]string{
	// The calls use one part of the caller's frame for records of several sizes.
	"several_calls": `
struct trio { long v[3]; };
struct row { long v[9]; };
APART long last(const long *p, int count) { return p[count - 1]; }
APART long ends(struct trio a, struct trio b) { return last(a.v, 3) + last(b.v, 3) * 3; }
APART long tip(struct row r) { return last(r.v, 9); }
long subject(int n) {
  struct trio t = {{n, 2, n + 4}};
  struct row r;
  for (int i = 0; i < 9; i++) r.v[i] = i * n;
  long sum = ends(t, t);
  return sum + tip(r) * 100;
}`,
	"two_large": `
struct sheet { long v[90]; };
APART long last(const long *p, int count) { return p[count - 1]; }
APART long both(struct sheet a, struct sheet b) { return last(a.v, 90) + last(b.v, 90) * 1000; }
APART long strided(struct sheet a) { long s = 0; for (long *p = a.v; p < a.v + 90; p += 7) s += *p; return s; }
long subject(int n) {
  struct sheet a, b;
  for (int i = 0; i < 90; i++) a.v[i] = i + n, b.v[i] = i * n;
  long sum = both(a, b);
  return sum + strided(b);
}`,
	"kept_whole": `
struct page { int v[170]; } kept;
struct odd { int v[11]; } kept_odd;
APART void keep(struct page p) { kept = p; }
APART void keep_odd(struct odd o) { kept_odd = o; }
long subject(int n) {
  struct page p;
  struct odd o;
  for (int i = 169; i >= 0; i--) p.v[i] = o.v[i % 11] = i * n;
  keep(p);
  keep_odd(o);
  return kept.v[169] + kept_odd.v[10] * 1000;
}`,
	"read_and_pointed_to": `
struct list { int v[20]; };
APART int last(const int *p, int count) { return p[count - 1]; }
APART int mix(struct list l) { return last(l.v, 20) * 100 + l.v[5]; }
long subject(int n) {
  struct list l;
  for (int i = 0; i < 20; i++) l.v[i] = i + n;
  return mix(l) + 1;
}`,
	"after_a_number": `
struct page { int v[170]; };
APART int last(const int *p, int count) { return p[count - 1]; }
APART int scale(int by, struct page p) { return last(p.v, 170) * by; }
long subject(int n) {
  struct page p;
  for (int i = 0; i < 170; i++) p.v[i] = i + n;
  return scale(n, p) + 1;
}`,
	"index_with_a_bias": `
struct sheet { long v[90]; };
APART long window(struct sheet a, long from) {
  long s = 0;
  for (long i = from; i < 96; i += from) s += a.v[i - 6] * a.v[89];
  return s;
}
long subject(int n) {
  struct sheet a;
  for (int i = 0; i < 90; i++) a.v[i] = i + n;
  return window(a, n + 6) + 1;
}`,
}

func TestRecordsPassedByValueArriveWhole(t *testing.T) {
	gcc, clang, i686 := targets[0], targets[1], targets[4]
	for name, code := range recordsOnTheStack {
		for _, c := range []target{gcc, clang, i686} {
			for _, level := range []string{"-O0", "-O2"} {
				t.Run(fmt.Sprint(name, "/", c.name, level), func(t *testing.T) {
					t.Parallel()
					// A call through the PLT would hide the callers.
					source := numberCase(t, "records.c", strings.ReplaceAll(code, "APART", hiddenApart))
					c.roundTrip(t, source, level, "-s", "-shared", "-fPIC")
				})
			}
		}
	}
}

const hiddenApart = `__attribute__((noinline, visibility("hidden")))`

func TestAHiddenResultAddressReachesAFunctionThroughAPointer(t *testing.T) {
	const code = `
struct five { long v[5]; };
static struct five rising(int n) { return (struct five){{n, 1, 2, 3, n * 4}}; }
static struct five falling(int n) { return (struct five){{n, 3, 2, 1, -n}}; }
static struct five (*volatile in_data)(int) = rising, (*volatile from_code)(int);
static APART struct five relay(int n) { return in_data(n + 1); }
long subject(int n) {
  from_code = falling;
  struct five a = in_data(n), b = from_code(n), c = relay(n);
  return a.v[4] + b.v[4] * 100 + c.v[4] * 10000 + (in_data == rising);
}`
	for _, c := range []target{targets[3], targets[4]} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			source := numberCase(t, "pointers.c", code)
			driver := c.builder.CompileFile(t, source, "-DDRIVER", "-c")
			file, _ := exported(t, c.compiler.CompileFile(t, source, "-O0", "-s", "-shared", "-fPIC"), "subject")
			got := c.output(t, fixture.Write(t, "unit.c", file.Source), append([]string{driver}, rebuild...)...)
			if want := c.output(t, source, driver); got != want || want == "" {
				t.Errorf("printed\n%s\nwant\n%s\nfrom\n%s", got, want, file.Source)
			}
		})
	}
}
