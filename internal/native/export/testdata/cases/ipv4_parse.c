#include <stdint.h>
#include <stdio.h>

int subject(const char *s, uint32_t *address, uint32_t *mask);

#ifndef DRIVER
int subject(const char *s, uint32_t *address, uint32_t *mask) {
  uint32_t value = 0;
  for (int part = 0; part < 4; part++) {
    unsigned octet = 0, digits = 0;
    if (part && *s++ != '.') return -1;
    for (; *s >= '0' && *s <= '9'; s++, digits++) octet = octet * 10 + *s - '0';
    if (digits == 0 || digits > 3 || octet > 255) return -1;
    value = value << 8 | octet;
  }
  int bits = 32;
  if (*s == '/') {
    if (sscanf(s + 1, "%d", &bits) != 1 || bits < 0 || bits > 32) return -2;
  } else if (*s) return -3;
  *mask = bits ? ~0u << (32 - bits) : 0;
  *address = value & *mask;
  return bits;
}
#else
int main(void) {
  const char *in[] = {"192.0.2.77/26", "203.0.113.1", "1.2.3", "1.2.3.256", "1.2.3.4/33", "1.2.3.4/0", "1.2.3.4x"};
  for (int i = 0; i < 7; i++) {
    uint32_t a = 1, m = 1;
    int r = subject(in[i], &a, &m);
    printf("%d %x %x\n", r, a, m);
  }
  return 0;
}
#endif
