#include <stdint.h>
#include <stdio.h>

struct biquad { int32_t b0, b1, b2, a1, a2; int16_t x1, x2, y1, y2; };

int subject(struct biquad *f, int16_t *samples, int n);

#ifndef DRIVER
int subject(struct biquad *f, int16_t *samples, int n) {
  int clipped = 0;
  for (int i = 0; i < n; i++) {
    int16_t x = samples[i];
    int64_t sum = (int64_t)f->b0 * x + (int64_t)f->b1 * f->x1 + (int64_t)f->b2 * f->x2;
    sum -= (int64_t)f->a1 * f->y1 + (int64_t)f->a2 * f->y2;
    sum = (sum + (1 << 23)) >> 24;
    if (sum > INT16_MAX) { sum = INT16_MAX; clipped++; }
    else if (sum < INT16_MIN) { sum = INT16_MIN; clipped++; }
    f->x2 = f->x1; f->x1 = x;
    f->y2 = f->y1; f->y1 = sum;
    samples[i] = sum;
  }
  return clipped;
}
#else
int main(void) {
  struct biquad f = {9000000, 18000000, 9000000, -8000000, 4000000};
  int16_t s[24];
  for (int i = 0; i < 24; i++) s[i] = (i / 4 % 2 ? -1000 : 1000) * i;
  printf("%d:", subject(&f, s, 24));
  for (int i = 0; i < 24; i++) printf(" %d", s[i]);
  return 0;
}
#endif
