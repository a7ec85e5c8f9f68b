#include <stdint.h>
#include <stdio.h>

int subject(unsigned n, char *out);

#ifndef DRIVER
int subject(unsigned n, char *out) {
  uint32_t limbs[24] = {1};
  int used = 1;
  for (unsigned factor = 2; factor <= n; factor++) {
    uint64_t carry = 0;
    for (int i = 0; i < used; i++) {
      carry += (uint64_t)limbs[i] * factor;
      limbs[i] = carry % 1000000000;
      carry /= 1000000000;
    }
    if (carry && used == 24) return -1;
    if (carry) limbs[used++] = carry;
  }
  int length = sprintf(out, "%u", limbs[--used]);
  while (used--) length += sprintf(out + length, "%09u", limbs[used]);
  return length;
}
#else
int main(void) {
  char out[256];
  for (unsigned n = 0; n < 200; n = n * 3 + 4) printf("%d %s\n", subject(n, out), out);
  return 0;
}
#endif
