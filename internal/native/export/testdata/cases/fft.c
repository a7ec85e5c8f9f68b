#include <math.h>
#include <stdio.h>

struct point { double re, im; };

void subject(struct point *a, unsigned n);

#ifndef DRIVER
void subject(struct point *a, unsigned n) {
  for (unsigned i = 1, j = 0; i < n; i++) {
    unsigned bit = n >> 1;
    for (; j & bit; bit >>= 1) j ^= bit;
    j ^= bit;
    if (i < j) { struct point t = a[i]; a[i] = a[j]; a[j] = t; }
  }
  for (unsigned span = 2; span <= n; span <<= 1)
    for (unsigned k = 0; k < span / 2; k++) {
      double angle = -2 * M_PI * k / span, c = cos(angle), s = sin(angle);
      for (unsigned i = k; i < n; i += span) {
        struct point u = a[i], v = a[i + span / 2];
        double re = v.re * c - v.im * s, im = v.re * s + v.im * c;
        a[i] = (struct point){u.re + re, u.im + im};
        a[i + span / 2] = (struct point){u.re - re, u.im - im};
      }
    }
}
#else
int main(void) {
  struct point a[16];
  for (int i = 0; i < 16; i++) a[i] = (struct point){i * i % 7, i % 3};
  subject(a, 16);
  for (int i = 0; i < 16; i++) printf("%.3f %.3f\n", a[i].re + 100, a[i].im + 100);
  return 0;
}
#endif
