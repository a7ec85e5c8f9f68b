// Passes and returns one type by value in every way. -DTYPE_name picks the type, which gives:
//   T           the type
//   FILL(v, n)  statements that set v from the int n
//   SUM(v)      a long long that depends on all of v
#include <stdio.h>

#if defined TYPE_bytes3
typedef struct { signed char a, b, c; } T;
#define FILL(v, n) v.a = n; v.b = n + 1; v.c = -n
#define SUM(v) (v.a + 3 * v.b + 7 * v.c)
#elif defined TYPE_ints
typedef struct { int a, b; } T;
#define FILL(v, n) v.a = n; v.b = -3 * n
#define SUM(v) (v.a + 5LL * v.b)
#elif defined TYPE_ints3
typedef struct { int a; short b; unsigned c; } T;
#define FILL(v, n) v.a = n; v.b = -n; v.c = n * 77u
#define SUM(v) (v.a + 5LL * v.b + 9LL * v.c)
#elif defined TYPE_longs
typedef struct { long long a, b; } T;
#define FILL(v, n) v.a = n * 0x100000001LL; v.b = -7LL * n
#define SUM(v) (v.a + 3 * v.b)
#elif defined TYPE_mixed
typedef struct { double x; int n; } T;
#define FILL(v, k) v.x = k / 4.0; v.n = k + 9
#define SUM(v) ((long long)(v.x * 16) + v.n)
#elif defined TYPE_floats3
typedef struct { struct { float x, y; } at; float z; } T;
#define FILL(v, n) v.at.x = n / 2.0f; v.at.y = n + 1; v.z = -n
#define SUM(v) (long long)(v.at.x * 4 + v.at.y * 10 + v.z * 100)
#elif defined TYPE_doubles4
typedef struct { double v[4]; } T;
#define FILL(t, n) t.v[0] = n; t.v[1] = n / 8.0; t.v[2] = -n; t.v[3] = n + 0.5
#define SUM(t) (long long)(t.v[0] + t.v[1] * 64 + t.v[2] * 3 + t.v[3] * 10)
#elif defined TYPE_union
typedef union { float f; unsigned u; } T;
#define FILL(v, n) v.f = n / 4.0f
#define SUM(v) ((long long)v.u)
#elif defined TYPE_bits
typedef struct { float f; unsigned low : 3, high : 9; double d; } T;
#define FILL(v, n) v.f = n; v.low = n; v.high = n * 5; v.d = n / 2.0
#define SUM(v) ((long long)(v.f + v.d * 8) + v.low + 11 * v.high)
#elif defined TYPE_large
typedef struct { long long a, b; int c; double d; } T;
#define FILL(v, n) v.a = n; v.b = n * 1000003LL; v.c = -n; v.d = n / 2.0
#define SUM(v) (v.a + v.b * 3 + v.c * 5 + (long long)(v.d * 4))
#elif defined TYPE_array
typedef struct { int v[20]; } T;
#define FILL(t, n) for (int i = 0; i < 20; i++) t.v[i] = i * i + n
#define SUM(t) ({ long long s = 0; for (int i = 0; i < 20; i++) s = s * 3 + t.v[i]; s; })
#elif defined TYPE_int128
typedef __int128 T;
#define FILL(v, n) v = ((T)n << 70) * 3 - n
#define SUM(v) ((long long)(v >> 64) * 5 + (long long)v)
#elif defined TYPE_long_double
typedef long double T;
#define FILL(v, n) v = n / 3.0L
#define SUM(v) (long long)(v * 3e16L)
#elif defined TYPE_holds_long_double
typedef struct { long double x; } T;
#define FILL(v, n) v.x = n / 7.0L
#define SUM(v) (long long)(v.x * 7e16L)
#endif

T make(int n);
long long take(int before, T v, double between, int after);
long long crowded(long a, long b, long c, long d, long e, T v, long f, long g, T w, int last);
T twice(T v, int n);
long long first(T v);
long long outward(T (*change)(T, int), int n);
T elsewhere(int n);

#ifndef DRIVER
T make(int n) {
  T v;
  FILL(v, n);
  return v;
}

long long take(int before, T v, double between, int after) { return before + SUM(v) * 2 + (long long)between * after; }

long long crowded(long a, long b, long c, long d, long e, T v, long f, long g, T w, int last) {
  return a + 2 * b + 3 * c + 4 * d + 5 * e + SUM(v) + 6 * f + 7 * g - 2 * SUM(w) + last;
}

__attribute__((noinline)) static T step(T v, int n) {
  int next = SUM(v) % 17 + n;
  FILL(v, next);
  return v;
}

T twice(T v, int n) { return step(step(v, n), n + 1); }

__attribute__((noinline)) long long pointed(T *p) { return SUM((*p)); }

long long first(T v) { return pointed(&v) + 1; }

long long outward(T (*change)(T, int), int n) {
  long long sum = 0;
  for (int i = 0; i < 3; i++) {
    T v = elsewhere(n + i);
    T w = change(v, i);
    sum += SUM(w) - SUM(v) / 2;
  }
  return sum;
}
#else
T elsewhere(int n) { return make(n + 2); }

int main(void) {
  for (int n = -2; n < 30; n += 7) {
    T v, w = make(n + 1);
    FILL(v, n);
    T t = twice(v, 5);
    printf("%lld %lld %lld", (long long)SUM(w), take(3, v, 2.5, -4), crowded(1, 2, 3, 4, 5, v, 6, 7, w, n));
    printf(" %lld %lld %lld\n", (long long)SUM(t), first(w), outward(twice, n));
  }
}
#endif
