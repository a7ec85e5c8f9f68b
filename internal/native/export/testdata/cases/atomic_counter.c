#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>

struct meter { atomic_int busy; _Atomic uint32_t count, peak, seen; };

uint32_t subject(struct meter *m, uint32_t value);

#ifndef DRIVER
uint32_t subject(struct meter *m, uint32_t value) {
  if (atomic_exchange(&m->busy, 1)) return 0;
  uint32_t ticket = atomic_fetch_add(&m->count, 1) + 1;
  uint32_t peak = atomic_load(&m->peak);
  while (value > peak && !atomic_compare_exchange_weak(&m->peak, &peak, value)) {}
  if (atomic_fetch_or(&m->seen, 1u << (value & 31)) >> (value & 31) & 1) {
    atomic_fetch_sub(&m->count, 1);
    ticket |= 0x100;
  }
  atomic_store(&m->busy, 0);
  return ticket;
}
#else
int main(void) {
  static struct meter m;
  for (uint32_t i = 0; i < 12; i++) printf("%x ", subject(&m, i * i * 5 % 43));
  m.busy = 1;
  printf("%u %u %u %x\n", subject(&m, 99), m.count, m.peak, m.seen);
  return 0;
}
#endif
