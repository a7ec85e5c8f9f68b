#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

bool subject(uint64_t n);

#ifndef DRIVER
static uint64_t multiply(uint64_t a, uint64_t b, uint64_t m) {
#ifdef __SIZEOF_INT128__
  return (unsigned __int128)a * b % m;
#else
  uint64_t r = 0;
  for (a %= m; b; b >>= 1, a = a * 2 % m)
    if (b & 1) r = (r + a) % m;
  return r;
#endif
}

bool subject(uint64_t n) {
  static const uint8_t bases[] = {2, 3, 5, 7, 11, 13};
  if (n < 2) return false;
  int twos = 0;
  uint64_t odd = n - 1;
  while (odd % 2 == 0) { odd /= 2; twos++; }
  for (size_t i = 0; i < sizeof bases; i++) {
    if (n % bases[i] == 0) return n == bases[i];
    uint64_t x = 1;
    for (uint64_t b = bases[i], e = odd; e; e >>= 1, b = multiply(b, b, n))
      if (e & 1) x = multiply(x, b, n);
    if (x == 1) continue;
    for (int r = 1; r < twos && x != n - 1; r++) x = multiply(x, x, n);
    if (x != n - 1) return false;
  }
  return true;
}
#else
int main(void) {
  uint64_t in[] = {0, 2, 9, 97, 561, 3215031751u, 1000000007, (1ULL << 61) - 1, (1ULL << 62) + 1};
  for (int i = 0; i < 9; i++) printf("%d", subject(in[i]));
  return 0;
}
#endif
