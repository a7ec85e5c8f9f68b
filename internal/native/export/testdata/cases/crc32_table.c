#include <stdint.h>
#include <stdio.h>

uint32_t subject(uint32_t crc, const void *data, size_t n);

#ifndef DRIVER
static uint32_t table[256];

uint32_t subject(uint32_t crc, const void *data, size_t n) {
  const uint8_t *p = data;
  if (!table[1]) {
    for (uint32_t i = 0; i < 256; i++) {
      uint32_t c = i;
      for (int k = 0; k < 8; k++) c = c & 1 ? 0xedb88320 ^ c >> 1 : c >> 1;
      table[i] = c;
    }
  }
  crc = ~crc;
  while (n--) crc = table[(crc ^ *p++) & 0xff] ^ crc >> 8;
  return ~crc;
}
#else
int main(void) {
  uint32_t crc = 0;
  for (size_t n = 0; n < 10; n += 3) printf("%08x\n", crc = subject(crc, "123456789", n));
  return 0;
}
#endif
