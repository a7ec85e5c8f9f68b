#include <math.h>
#include <stdint.h>
#include <stdio.h>

struct summary { uint32_t count; float least, most; double mean, deviation; };

void subject(const float *samples, size_t n, struct summary *s);

#ifndef DRIVER
void subject(const float *samples, size_t n, struct summary *s) {
  double squares = 0;
  *s = (struct summary){0, INFINITY, -INFINITY, 0, 0};
  for (size_t i = 0; i < n; i++) {
    float x = samples[i];
    if (isnan(x)) continue;
    if (x < s->least) s->least = x;
    if (x > s->most) s->most = x;
    double delta = x - s->mean;
    s->mean += delta / ++s->count;
    squares += delta * (x - s->mean);
  }
  if (s->count > 1) s->deviation = sqrt(squares / (s->count - 1));
}
#else
int main(void) {
  float v[] = {2.5f, NAN, -7, 11.25f, 0, 3, 1e3f, NAN, -0.5f};
  for (size_t n = 0; n <= 9; n += 3) {
    struct summary s;
    subject(v, n, &s);
    printf("%u %g %g %.3f %.3f\n", s.count, s.least, s.most, s.mean, s.deviation);
  }
  return 0;
}
#endif
