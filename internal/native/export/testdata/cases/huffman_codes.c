#include <stdint.h>
#include <stdio.h>

int subject(const uint8_t *lengths, int n, uint16_t *codes);

#ifndef DRIVER
int subject(const uint8_t *lengths, int n, uint16_t *codes) {
  uint16_t count[16] = {0}, next[16];
  for (int i = 0; i < n; i++) count[lengths[i]]++;
  count[0] = 0;
  int left = 1;
  unsigned code = 0;
  for (int bits = 1; bits < 16; bits++) {
    left = left * 2 - count[bits];
    if (left < 0) return -1;
    next[bits] = code = (code + count[bits - 1]) << 1;
  }
  for (int i = 0; i < n; i++) {
    unsigned forward = lengths[i] ? next[lengths[i]]++ : 0, reversed = 0;
    for (int b = lengths[i]; b > 0; b--, forward >>= 1) reversed = reversed << 1 | (forward & 1);
    codes[i] = reversed;
  }
  return left;
}
#else
int main(void) {
  uint8_t in[][8] = {{3, 3, 3, 3, 3, 2, 4, 4}, {1, 0, 2, 9, 15, 0, 7, 7}, {1, 1, 1}};
  for (int i = 0; i < 3; i++) {
    uint16_t codes[8] = {0};
    printf("%d:", subject(in[i], 8, codes));
    for (int j = 0; j < 8; j++) printf(" %x", codes[j]);
  }
  return 0;
}
#endif
