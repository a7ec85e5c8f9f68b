#include <stdint.h>
#include <stdio.h>

uint16_t subject(const uint8_t *packet, size_t n, uint32_t source, uint32_t target);

#ifndef DRIVER
uint16_t subject(const uint8_t *packet, size_t n, uint32_t source, uint32_t target) {
  uint32_t sum = (source >> 16) + (source & 0xffff) + (target >> 16) + (target & 0xffff) + 17 + n;
  while (n > 1) {
    sum += packet[0] << 8 | packet[1];
    packet += 2;
    n -= 2;
  }
  if (n) sum += *packet << 8;
  while (sum >> 16) sum = (sum & 0xffff) + (sum >> 16);
  uint16_t result = ~sum;
  return result ? __builtin_bswap16(result) : 0xffff;
}
#else
int main(void) {
  uint8_t p[150];
  for (int i = 0; i < 150; i++) p[i] = i * 73 + 200;
  for (size_t n = 0; n < 150; n += 21) printf("%04x ", subject(p, n, 0xc0000201, 0xcb007105));
  return 0;
}
#endif
