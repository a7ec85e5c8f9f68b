#include <stdint.h>
#include <stdio.h>
#include <string.h>

int subject(const uint8_t *s, size_t n, uint32_t *out);

#ifndef DRIVER
int subject(const uint8_t *s, size_t n, uint32_t *out) {
  int count = 0;
  for (size_t i = 0; i < n;) {
    uint32_t c = s[i++], least;
    int more;
    if (c < 0x80) { more = 0; least = 0; }
    else if ((c & 0xe0) == 0xc0) { more = 1; least = 0x80; c &= 0x1f; }
    else if ((c & 0xf0) == 0xe0) { more = 2; least = 0x800; c &= 0x0f; }
    else if ((c & 0xf8) == 0xf0) { more = 3; least = 0x10000; c &= 7; }
    else return -1;
    while (more--) {
      if (i == n || (s[i] & 0xc0) != 0x80) return -2;
      c = c << 6 | (s[i++] & 0x3f);
    }
    if (c < least || c > 0x10ffff || (c >= 0xd800 && c <= 0xdfff)) return -3;
    out[count++] = c;
  }
  return count;
}
#else
int main(void) {
  const char *in[] = {"hi", "\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80", "\xc0\x80", "\xed\xa0\x80", "\xe2\x82", "\xff"};
  for (int i = 0; i < 6; i++) {
    uint32_t out[16];
    int n = subject((const uint8_t *)in[i], strlen(in[i]), out);
    printf("%d", n);
    for (int j = 0; j < n; j++) printf(" %x", out[j]);
    puts("");
  }
  return 0;
}
#endif
