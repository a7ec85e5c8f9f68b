#include <stdint.h>
#include <stdio.h>

uint32_t subject(uint32_t bound);

#ifndef DRIVER
static _Thread_local uint64_t state = 0x853c49e6748fea9b;
static _Thread_local uint32_t draws;

uint32_t subject(uint32_t bound) {
  if (bound == 0) return draws;
  uint32_t least = -bound % bound;
  for (;;) {
    uint64_t old = state;
    state = old * 6364136223846793005u + 1442695040888963407u;
    draws++;
    uint32_t mixed = (old >> 18 ^ old) >> 27, turn = old >> 59;
    uint32_t r = mixed >> turn | mixed << (-turn & 31);
    if (r >= least) return r % bound;
  }
}
#else
int main(void) {
  for (int i = 0; i < 10; i++) printf("%u ", subject(i % 2 ? 6 : 0x90000000));
  printf("%u\n", subject(0));
  return 0;
}
#endif
