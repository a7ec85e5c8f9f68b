#include <stdint.h>
#include <stdio.h>
#include <string.h>

int subject(const uint8_t *in, size_t n, uint8_t *out, size_t room);

#ifndef DRIVER
int subject(const uint8_t *in, size_t n, uint8_t *out, size_t room) {
  const uint8_t *end = in + n;
  uint8_t *p = out;
  while (in < end) {
    unsigned token = *in++;
    size_t length = token >> 4;
    if (length > (size_t)(end - in) || length > room - (p - out)) return -1;
    memcpy(p, in, length);
    p += length;
    in += length;
    if (in == end) break;
    if (end - in < 2) return -2;
    size_t offset = in[0] | in[1] << 8;
    in += 2;
    length = (token & 15) + 4;
    if (!offset || offset > (size_t)(p - out) || length > room - (p - out)) return -3;
    for (const uint8_t *from = p - offset; length--;) *p++ = *from++;
  }
  return p - out;
}
#else
int main(void) {
  const uint8_t in[] = {0x35, 'a', 'b', 'c', 3, 0, 0x1f, '-', 1, 0, 0x0f, 30, 0, 0x20, 'o', 'k'};
  for (size_t n = 0; n <= sizeof in; n++) {
    uint8_t out[64] = {0};
    int m = subject(in, n, out, n == 14 ? 20 : 63);
    printf("%d %s\n", m, out);
  }
  return 0;
}
#endif
