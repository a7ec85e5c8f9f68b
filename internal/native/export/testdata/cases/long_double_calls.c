#include <math.h>
#include <stdio.h>
#include <stdlib.h>

double subject(const char *text, int terms);

#ifndef DRIVER
__attribute__((noinline)) static long double series(long double x, int terms) {
  long double sum = 0, term = 1;
  for (int i = 1; i <= terms; i++) {
    sum += term;
    term *= x / i;
  }
  return sum;
}

double subject(const char *text, int terms) {
  long double x = strtold(text, NULL);
  return series(x, terms) - series(-x, terms / 2);
}
#else
int main(void) {
  for (int terms = 1; terms < 20; terms += 4) printf("%.9g %.9g\n", subject("0.5", terms), subject("-3.25", terms));
  return 0;
}
#endif
