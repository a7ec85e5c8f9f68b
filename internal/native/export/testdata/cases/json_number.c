#include <ctype.h>
#include <math.h>
#include <stdio.h>

const char *subject(const char *p, double *out);

#ifndef DRIVER
const char *subject(const char *p, double *out) {
  double value = 0, sign = 1;
  int exponent = 0;
  if (*p == '-') { sign = -1; p++; }
  if (*p == '0') p++;
  else if (*p >= '1' && *p <= '9')
    while (*p >= '0' && *p <= '9') value = value * 10 + (*p++ - '0');
  else return NULL;
  if (*p == '.') {
    if (!isdigit((unsigned char)*++p)) return NULL;
    while (isdigit((unsigned char)*p)) { value = value * 10 + (*p++ - '0'); exponent--; }
  }
  if (*p == 'e' || *p == 'E') {
    int negative = *++p == '-', e = 0;
    if (*p == '+' || *p == '-') p++;
    while (*p >= '0' && *p <= '9') e = e * 10 + (*p++ - '0');
    exponent += negative ? -e : e;
  }
  *out = sign * value * pow(10, exponent);
  return p;
}
#else
int main(void) {
  const char *in[] = {"0", "-12.5,", "3e4]", "1.25E-2", "01", "-", "7.", "+1", "98765.4321e+1"};
  for (int i = 0; i < 9; i++) {
    double v = 0;
    const char *end = subject(in[i], &v);
    printf("%d %.5g\n", end ? (int)(end - in[i]) : -1, v);
  }
  return 0;
}
#endif
