#include <cstdio>

[[gnu::noinline]] static long weigh(long a, long b, long c, long d, long e, long f, long g, long h, long i, long j) {
  if (j == 3) throw a + i;
  return a + b * 2 + c * 3 + d * 4 + e * 5 + f * 6 + g * 7 + h * 8 + i * 9 + j;
}

[[gnu::noinline]] static void fill(long *values, int n) {
  for (int i = 0; i < 4; i++) values[i] = n * i;
}

extern "C" long subject(int n) {
  long values[4];
  fill(values, n);
  try {
    return weigh(values[0], values[1], values[2], values[3], n, 2 * n, 3 * n, 4 * n, 5 * n, n) + 1;
  } catch (long partial) {
    return partial + values[3];
  }
}
