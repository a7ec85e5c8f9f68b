#include <stdint.h>
#include <stdio.h>

void subject(uint32_t state[5], const uint8_t block[64]);

#ifndef DRIVER
static uint32_t rotate(uint32_t x, int n) { return x << n | x >> (32 - n); }

void subject(uint32_t state[5], const uint8_t block[64]) {
  uint32_t w[80], a = state[0], b = state[1], c = state[2], d = state[3], e = state[4];
  for (int i = 0; i < 16; i++)
    w[i] = (uint32_t)block[4 * i] << 24 | block[4 * i + 1] << 16 | block[4 * i + 2] << 8 | block[4 * i + 3];
  for (int i = 16; i < 80; i++) w[i] = rotate(w[i - 3] ^ w[i - 8] ^ w[i - 14] ^ w[i - 16], 1);
  for (int i = 0; i < 80; i++) {
    uint32_t f;
    if (i < 20) f = ((b & c) | (~b & d)) + 0x5a827999;
    else if (i < 40) f = (b ^ c ^ d) + 0x6ed9eba1;
    else if (i < 60) f = ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc;
    else f = (b ^ c ^ d) + 0xca62c1d6;
    uint32_t t = rotate(a, 5) + f + e + w[i];
    e = d; d = c; c = rotate(b, 30); b = a; a = t;
  }
  state[0] += a; state[1] += b; state[2] += c; state[3] += d; state[4] += e;
}
#else
int main(void) {
  uint32_t s[5] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
  uint8_t block[64] = {'a', 'b', 'c', 0x80, [63] = 24};
  for (int round = 0; round < 2; round++) {
    subject(s, block);
    for (int i = 0; i < 5; i++) printf("%08x", s[i]);
    for (int i = 0; i < 64; i++) block[i] = i * 37 + 1;
  }
  return 0;
}
#endif
