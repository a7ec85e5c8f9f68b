#include <stdint.h>
#include <stdio.h>

int subject(uint64_t *words, int count, int *free_bits);

#ifndef DRIVER
int subject(uint64_t *words, int count, int *free_bits) {
  int found = -1;
  *free_bits = 0;
  for (int i = 0; i < count; i++) {
    if (found < 0 && words[i] != UINT64_MAX) {
      int bit = __builtin_ctzll(~words[i]);
      words[i] |= 1ULL << bit;
      found = i * 64 + bit;
    }
    *free_bits += 64 - __builtin_popcountll(words[i]);
  }
  if (found > 0) found |= (32 - __builtin_clz(found)) << 16;
  return found;
}
#else
int main(void) {
  uint64_t words[] = {~0x8000000100000001, UINT64_MAX, ~0x30ULL};
  for (int i = 0; i < 6; i++) {
    int left, bit = subject(words, 3, &left);
    printf("%x %d\n", bit, left);
  }
  return 0;
}
#endif
