#include <ctype.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <errno.h>
#include <limits.h>

double subject(const double *x, size_t n, uint64_t scale);

#ifndef DRIVER
double subject(const double *x, size_t n, uint64_t scale) {
  long double sum = 0;
  for (size_t i = 0; i < n; i++) sum += (long double)x[i] * scale;
  return n ? sum / n : NAN;
}
#else
int main(void) {
  double x[] = {1.5, -2.25, 8, 1e3};
  for (size_t n = 0; n <= 4; n++) printf("%.8g\n", subject(x, n, n == 3 ? UINT64_MAX : 7));
  return 0;
}
#endif
