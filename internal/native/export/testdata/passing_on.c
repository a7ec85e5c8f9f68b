// Functions that pass on arguments which none of their instructions names. With -DDRIVER, the program that calls them.
#include <stdio.h>

struct port {
  long (*send)(struct port *, long, long);
  double (*mix)(struct port *, double, long, float);
  long (*many)(struct port *, long, long, long, long, long, long, long, long, long);
  struct port *next;
  long calls;
};

long alone(struct port *, long, long), chained(struct port *, long, long), inner(struct port *, long);
long skipping(struct port *, long, long), tested(struct port *, long, long), replaced(struct port *, long, long);
long last(struct port *, long, long), outside(long, long, long), imported(long, long, long);
long crowd(struct port *, long, long, long, long, long, long, long, long, long);
double floats(struct port *, double, long, float), mixed(struct port *, long);
int report(const char *, long, long);

#ifndef DRIVER
#define HIDDEN __attribute__((noinline, visibility("hidden")))
HIDDEN long send(struct port *p, long x, long y) { return p->send(p, x, y); }
HIDDEN long counted(struct port *p, long x, long y) { p->calls++; return send(p, x, y); }
HIDDEN double mix(struct port *p, double x, long n, float y) { return p->mix(p, x, n, y); }

long alone(struct port *p, long x, long y) { return p->send(p, x, y); }
long chained(struct port *p, long x, long y) { return counted(p->next, x, y); }
long inner(struct port *p, long n) { return counted(p, n + 1, n * 5) + counted(p, 40, 2); }
long skipping(struct port *p, long x, long y) { return y ? p->send(p, x, y) : -1; }
long tested(struct port *p, long x, long y) { return x & 1 ? p->send(p, x, y) : -1; }
long replaced(struct port *p, long x, long y) { return p->send(p, x, 9); }
long last(struct port *p, long x, long y) { return p->next ? last(p->next, x, y) + 1 : p->send(p, x, y); }
long imported(long a, long b, long c) { return outside(a, b, c) + 1; }
long crowd(struct port *p, long a, long b, long c, long d, long e, long f, long g, long h, long i) {
  return p->many(p, a, b, c, d, e, f, g, h, i);
}
double floats(struct port *p, double x, long n, float y) { return mix(p, x, n, y); }
double mixed(struct port *p, long n) { return mix(p, 1.5, n, 0.25f) * 2; }
int report(const char *format, long a, long b) { return printf(format, a, b) + 1; }
#else
static long send_it(struct port *p, long x, long y) { return p->calls + x * 10 + y; }
static double mix_it(struct port *p, double x, long n, float y) { return x * n + y; }
static long many_of(struct port *p, long a, long b, long c, long d, long e, long f, long g, long h, long i) {
  return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i;
}
long outside(long a, long b, long c) { return a * 100 + b * 10 + c; }

int main(void) {
  struct port end = {send_it, mix_it, many_of}, p = {send_it, mix_it, many_of, &end};
  long large = -1UL / 256;
  printf("alone %ld\n", alone(&p, large, 2));
  printf("chained %ld\n", chained(&p, 3, 4));
  printf("inner %ld\n", inner(&p, 3));
  printf("skipping %ld\n", skipping(&p, 5, 6));
  printf("tested %ld\n", tested(&p, large, 7));
  printf("replaced %ld\n", replaced(&p, 8, 1));
  printf("last %ld\n", last(&p, 6, 3));
  printf("imported %ld\n", imported(4, 2, 1));
  printf("crowd %ld\n", crowd(&p, 1, 2, 3, 4, 5, 6, 7, 8, 9));
  printf("floats %g\n", floats(&p, 2.5, 3, 0.5f));
  printf("mixed %g\n", mixed(&p, 4));
  printf("%d\n", report("report %ld %ld\n", 11, 12));
}
#endif
