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

double subject(double (*f)(double), double from, double to, int steps);

#ifndef DRIVER
double subject(double (*f)(double), double from, double to, int steps) {
  double h = (to - from) / steps, sum = f(from) + f(to);
  for (int i = 1; i < steps; i++) sum += (i % 2 ? 4 : 2) * f(from + i * h);
  return f(sum * h / 3);
}
#else
int main(void) {
  printf("%.6f %.6f\n", subject(sin, 0, 3, 20), subject(sqrt, 1, 9, 8));
  return 0;
}
#endif
