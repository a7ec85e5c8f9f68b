#include <stdint.h>
#include <stdio.h>

void subject(uint32_t *words, size_t blocks, const uint32_t key[4], uint64_t iv);

#ifndef DRIVER
void subject(uint32_t *words, size_t blocks, const uint32_t key[4], uint64_t iv) {
  uint32_t left = iv >> 32, right = iv;
  for (size_t b = 0; b < blocks; b++, words += 2) {
    uint32_t sum = 0;
    left ^= words[0];
    right ^= words[1];
    for (int round = 0; round < 32; round++) {
      left += ((right << 4 ^ right >> 5) + right) ^ (sum + key[sum & 3]);
      sum += 0x9e3779b9;
      right += ((left << 4 ^ left >> 5) + left) ^ (sum + key[sum >> 11 & 3]);
    }
    words[0] = left;
    words[1] = right;
  }
}
#else
int main(void) {
  uint32_t key[] = {1, 0xdeadbeef, 3, 0x80000000}, w[] = {0, 0, 1, 2, 0xffffffff, 77};
  subject(w, 3, key, 0x0123456789abcdefULL);
  for (int i = 0; i < 6; i++) printf("%08x ", w[i]);
  return 0;
}
#endif
