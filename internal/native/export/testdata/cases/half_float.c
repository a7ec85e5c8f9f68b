#include <math.h>
#include <stdint.h>
#include <stdio.h>

uint16_t subject(float value);

#ifndef DRIVER
uint16_t subject(float value) {
  union { float f; uint32_t u; } v = {value};
  uint16_t sign = v.u >> 16 & 0x8000;
  int exponent = (int)(v.u >> 23 & 0xff) - 112;
  uint32_t fraction = v.u & 0x7fffff;
  if (exponent == 143) return sign | 0x7c00 | (fraction ? 0x200 : 0);
  if (exponent >= 31) return sign | 0x7c00;
  if (exponent <= 0) return sign | (uint16_t)(fabsf(value) * 16777216.0f + 0.5f);
  uint32_t half = exponent << 10 | fraction >> 13, rest = fraction & 0x1fff;
  if (rest > 0x1000 || (rest == 0x1000 && (half & 1))) half++;
  return sign | half;
}
#else
int main(void) {
  float in[] = {0, -1, 3.14159f, 65504, 1e6f, 3e-6f, -1e-9f, INFINITY, NAN, 2049, 2051};
  for (int i = 0; i < 11; i++) printf("%04x ", subject(in[i]));
  return 0;
}
#endif
