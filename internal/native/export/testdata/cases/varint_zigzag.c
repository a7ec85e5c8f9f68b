#include <stdint.h>
#include <stdio.h>

size_t subject(const int64_t *values, size_t n, uint8_t *out);

#ifndef DRIVER
size_t subject(const int64_t *values, size_t n, uint8_t *out) {
  uint8_t *p = out;
  int64_t previous = 0;
  for (size_t i = 0; i < n; i++) {
    int64_t delta = values[i] - previous;
    uint64_t v = ((uint64_t)delta << 1) ^ (uint64_t)(delta >> 63);
    previous = values[i];
    while (v >= 0x80) {
      *p++ = v | 0x80;
      v >>= 7;
    }
    *p++ = v;
  }
  return p - out;
}
#else
int main(void) {
  int64_t v[] = {0, -1, 63, 64, 300, -70000, 1LL << 40, -(1LL << 61), 5};
  uint8_t out[100];
  size_t n = subject(v, 9, out);
  for (size_t i = 0; i < n; i++) printf("%02x", out[i]);
  return 0;
}
#endif
