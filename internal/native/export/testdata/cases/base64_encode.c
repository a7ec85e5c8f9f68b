#include <stdint.h>
#include <stdio.h>

size_t subject(char *out, const uint8_t *in, size_t n);

#ifndef DRIVER
size_t subject(char *out, const uint8_t *in, size_t n) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  char *p = out;
  for (size_t i = 0; i < n; i += 3) {
    uint32_t group = in[i] << 16;
    if (i + 1 < n) group |= in[i + 1] << 8;
    if (i + 2 < n) group |= in[i + 2];
    *p++ = digits[group >> 18];
    *p++ = digits[group >> 12 & 63];
    *p++ = i + 1 < n ? digits[group >> 6 & 63] : '=';
    *p++ = i + 2 < n ? digits[group & 63] : '=';
  }
  *p = 0;
  return p - out;
}
#else
int main(void) {
  char out[40];
  for (size_t n = 0; n < 12; n++) {
    int length = subject(out, (const uint8_t *)"any \xff\xfe carnal", n);
    printf("%d %s\n", length, out);
  }
  return 0;
}
#endif
