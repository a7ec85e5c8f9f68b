package export_test

import "testing"

// gcc saves only the registers that it sees va_arg reach, and lays its areas out to suit.
func TestOptimisedVariadicFunctionsFindTheirArguments(t *testing.T) {
	source := numberCase(t, "variadic.c", `#include <stdarg.h>
#define OPAQUE __attribute__((noipa, noinline, visibility("hidden")))
#define START(last) va_list list; va_start(list, last)
struct three { float x, y, z; };
struct large { long a, b, c, d; };
OPAQUE long two_ints(int n, ...) { START(n); long first = va_arg(list, long); return first * 5 + va_arg(list, int) + n; }
OPAQUE long one_double(int n, ...) { START(n); return va_arg(list, double) * n; }
OPAQUE long doubles(int n, ...) { START(n); double s = 0; while (n--) s = s * 2 + va_arg(list, double); return s; }
OPAQUE long on_the_stack(int n, ...) {
  START(n);
  long s = 0;
  while (n--) { struct large l = va_arg(list, struct large); s = s * 3 + l.a + l.d; }
  return s;
}
long subject(int n) {
  struct large l = {n, 2, 3, n * 4};
  return two_ints(n, 7L, 6) + one_double(n, 2.5) * 100 + doubles(10, 1., 2., 3., 4., 5., 6., 7., 8., 9., 1. * n) * 10000 +
         on_the_stack(2, l, l) * 100000000;
}`)
	builds(t, source, "gcc -O2", "arm64 -O2")
}

func TestAConstantFloatIsPassedBesideAnother(t *testing.T) {
	source := numberCase(t, "pair.c", `struct point { float x, y; };
APART static float blend(struct point a, struct point b) { return a.y * 2 + b.x; }
APART static float moved(struct point a) { a.x += 1; return blend(a, a) + 1; }
long subject(int n) {
  struct point p = {n, n + 1}, q = {n * 2, 1};
  return moved(p) * 10000 + blend(p, q) * 100 + blend(q, p);
}`)
	builds(t, source, "clang -O2")
}
