#include <stdint.h>
#include <stdio.h>

int subject(int n);

#ifndef DRIVER
static int place(uint32_t all, uint32_t columns, uint32_t left, uint32_t right) {
  if (columns == all) return 1;
  int ways = 0;
  for (uint32_t open = all & ~(columns | left | right); open; open &= open - 1) {
    uint32_t bit = open & -open;
    ways += place(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
  }
  return ways;
}

int subject(int n) {
  if (n < 1 || n > 16) return -1;
  uint32_t all = (1u << n) - 1;
  int ways = 0;
  for (int i = 0; i < (n + 1) / 2; i++)
    ways += place(all, 1u << i, 2u << i, 1u << i >> 1) * (2 * i + 1 == n ? 1 : 2);
  return ways;
}
#else
int main(void) {
  for (int n = 0; n < 9; n++) printf("%d ", subject(n));
  return 0;
}
#endif
