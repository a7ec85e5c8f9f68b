#include <math.h>
#include <stdio.h>

double subject(const double *coefficients, int degree, double x, int *steps);

#ifndef DRIVER
double subject(const double *coefficients, int degree, double x, int *steps) {
  for (*steps = 0; *steps < 40; ++*steps) {
    double value = coefficients[degree], slope = 0;
    for (int i = degree - 1; i >= 0; i--) {
      slope = slope * x + value;
      value = value * x + coefficients[i];
    }
    if (slope == 0) return NAN;
    double step = value / slope;
    x -= step;
    if (fabs(step) < 1e-7) break;
  }
  return x;
}
#else
int main(void) {
  double c[] = {-5, 0, -2, 1};
  for (int start = 0; start < 12; start += 3) {
    int steps;
    double x = subject(c, 3, start, &steps);
    printf("%.5f %d\n", isnan(x) ? -99 : x, steps);
  }
  return 0;
}
#endif
