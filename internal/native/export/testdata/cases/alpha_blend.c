#include <stdint.h>
#include <stdio.h>

void subject(uint32_t *target, const uint32_t *source, size_t n);

#ifndef DRIVER
void subject(uint32_t *target, const uint32_t *source, size_t n) {
  for (size_t i = 0; i < n; i++) {
    uint32_t alpha = source[i] >> 24, pixel = 0xff000000;
    if (alpha == 0) continue;
    for (int shift = 0; shift < 24; shift += 8) {
      uint32_t over = source[i] >> shift & 0xff, under = target[i] >> shift & 0xff;
      pixel |= (over * alpha + under * (255 - alpha) + 127) / 255 << shift;
    }
    target[i] = pixel;
  }
}
#else
int main(void) {
  uint32_t a[19], b[19];
  for (uint32_t i = 0; i < 19; i++) { a[i] = i * 0x1234567u; b[i] = i * 0x9e3779b9u; }
  subject(a, b, 19);
  for (int i = 0; i < 19; i++) printf("%08x ", a[i]);
  return 0;
}
#endif
