#include <stdint.h>
#include <stdio.h>

void subject(const void *data, size_t n, uint32_t base);

#ifndef DRIVER
void subject(const void *data, size_t n, uint32_t base) {
  const uint8_t *bytes = data;
  for (size_t at = 0; at < n; at += 16) {
    char text[17];
    size_t i;
    printf("%08x ", (unsigned)(base + at));
    for (i = 0; i < 16 && at + i < n; i++) {
      uint8_t c = bytes[at + i];
      printf(i == 8 ? "  %02x" : " %02x", c);
      text[i] = c >= ' ' && c <= '~' ? c : '.';
    }
    text[i] = 0;
    printf("%*s  |%s|\n", (int)(16 - i) * 3 + (i <= 8), "", text);
  }
}
#else
int main(void) {
  subject("The quick\tbrown fox\xff jumps over\n the dog", 39, 0xfffffff0);
  subject("", 0, 0);
  return 0;
}
#endif
