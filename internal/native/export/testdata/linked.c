// Calls into a library whose code is at hand. With -DLIBRARY it is that library, and with -DDRIVER the program.
#include <stdio.h>

struct pair { long first, second; };
struct point { double x, y; };
struct large { long items[6]; };

struct pair pair_of(long);
long pair_sum(long, struct pair);
struct point point_of(double, float);
double point_dot(struct point, struct point);
struct large large_of(long, long);
long large_sum(struct large, int);
long crowd(long, long, long, long, long, long, long, long, long, char, double);
long double halve(long double, int);
long long widen(int, long long);
long sum(int, ...);
long visit(long (**)(void *, long, long), long, long);
int second(int, int);
long subject(long, long, double);

#if defined LIBRARY
#include <stdarg.h>
struct pair pair_of(long n) { return (struct pair){n + 1, n * 3}; }
long pair_sum(long k, struct pair p) { return k * p.first + p.second; }
struct point point_of(double x, float y) { return (struct point){x * 2, y + 1}; }
double point_dot(struct point a, struct point b) { return a.x * b.x + a.y * b.y; }
struct large large_of(long a, long b) { return (struct large){{a, b, a + b, a - b, a * b, 7}}; }
long large_sum(struct large l, int n) { return l.items[n] * 10 + l.items[5]; }
long crowd(long a, long b, long c, long d, long e, long f, long g, long h, long i, char j, double k) {
  return a + 2 * c + 3 * g + 5 * i + j + (long)k;
}
long double halve(long double x, int n) { return x / 2 + n; }
long long widen(int n, long long x) { return x * n; }
long sum(int n, ...) {
  va_list rest;
  va_start(rest, n);
  long total = 0;
  while (n--) total = total * 10 + va_arg(rest, long);
  return total;
}
long visit(long (**f)(void *, long, long), long a, long b) { return (*f)(f, a, b); }
int second(int ignored, int n) { return n + 1; }
#elif defined DRIVER
int main(void) { printf("%ld\n", subject(3, 4, 1.5)); }
#else
static long combine(void *self, long a, long b) { return a * 100 + b; }
long (*visitor)(void *, long, long) = combine;

long subject(long a, long b, double x) {
  printf("%d\n", second(a, b));
  printf("%ld\n", pair_sum(b, pair_of(a)));
  printf("%g\n", point_dot(point_of(x, 2), point_of(3, x)));
  struct large l = large_of(a, b);
  printf("%ld %ld\n", l.items[4], large_sum(l, 2));
  printf("%ld\n", crowd(1, 2, a, 4, 5, 6, b, 8, a * b, 'j', x));
  printf("%Lg\n", halve(x, a));
  printf("%lld\n", widen(a, 1LL << 40));
  printf("%ld\n", sum(3, a, b, 5L));
  return visit(&visitor, a, b);
}
#endif
