#include <stdint.h>
#include <stdio.h>
#include <string.h>

size_t subject(const uint8_t *in, size_t n, uint8_t *out);

#ifndef DRIVER
size_t subject(const uint8_t *in, size_t n, uint8_t *out) {
  size_t i = 0, o = 0;
  while (i < n) {
    size_t run = 1;
    while (i + run < n && run < 128 && in[i + run] == in[i]) run++;
    if (run > 2) {
      out[o++] = 257 - run;
      out[o++] = in[i];
      i += run;
      continue;
    }
    size_t start = i;
    while (i < n && i - start < 128 && !(i + 2 < n && in[i] == in[i + 1] && in[i] == in[i + 2])) i++;
    out[o++] = i - start - 1;
    memcpy(out + o, in + start, i - start);
    o += i - start;
  }
  return o;
}
#else
int main(void) {
  uint8_t in[300] = "abbcccddddxyzzy", out[400];
  for (size_t n = 0; n <= 300; n = n * 3 + 2) {
    size_t m = subject(in, n, out);
    for (size_t i = 0; i < m; i++) printf("%02x", out[i]);
    puts("");
  }
  return 0;
}
#endif
