#include <stdint.h>
#include <stdio.h>
#include <string.h>

uint64_t subject(const void *key, size_t n, uint64_t seed);

#ifndef DRIVER
uint64_t subject(const void *key, size_t n, uint64_t seed) {
  const uint64_t m = 0xc6a4a7935bd1e995;
  const uint8_t *p = key;
  uint64_t h = seed ^ n * m;
  for (; n >= 8; n -= 8, p += 8) {
    uint64_t k;
    memcpy(&k, p, sizeof k);
    k *= m;
    h = (h ^ (k ^ k >> 47) * m) * m;
  }
  if (n) {
    while (n--) h ^= (uint64_t)p[n] << 8 * n;
    h *= m;
  }
  h = (h ^ h >> 47) * m;
  return h ^ h >> 47;
}
#else
int main(void) {
  for (size_t n = 0; n < 26; n += 3) printf("%016llx\n", (unsigned long long)subject("abcdefghijklm\xf0opqrstuvwxyz", n, 1ULL << 40 | n));
  return 0;
}
#endif
