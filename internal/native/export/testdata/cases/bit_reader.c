#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct reader { const uint8_t *at, *end; uint64_t bits; int held; };

bool subject(struct reader *r, int32_t *value);

#ifndef DRIVER
static int32_t take(struct reader *r, int n) {
  while (r->held < n) {
    if (r->at == r->end) return -1;
    r->bits = r->bits << 8 | *r->at++;
    r->held += 8;
  }
  r->held -= n;
  return r->bits >> r->held & ((1u << n) - 1);
}

bool subject(struct reader *r, int32_t *value) {
  int zeros = 0, bit;
  while ((bit = take(r, 1)) == 0)
    if (++zeros > 24) return false;
  int32_t rest = bit < 0 ? -1 : take(r, zeros);
  if (rest < 0) return false;
  int32_t code = (1 << zeros) - 1 + rest;
  *value = code & 1 ? (code + 1) / 2 : -(code / 2);
  return true;
}
#else
int main(void) {
  const uint8_t in[] = {0xa6, 0x42, 0x98, 0xe2, 0x00, 0x04, 0x8a, 0x31, 0x77, 0x01};
  struct reader r = {in, in + sizeof in, 0, 0};
  for (int32_t v; subject(&r, &v);) printf("%d ", v);
  return 0;
}
#endif
