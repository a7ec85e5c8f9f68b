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

float subject(float x, float low, float high, signed char bias);

#ifndef DRIVER
float subject(float x, float low, float high, signed char bias) {
  float t = (x - low) / (high - low);
  t = fminf(fmaxf(t, 0), 1);
  return copysignf(t * t * (3 - 2 * t), x) + (bias < 0 ? -fabsf(low) : floorf(high)) / 4;
}
#else
int main(void) {
  for (int i = -3; i < 8; i++) printf("%.4f\n", subject(i * 0.75f, -1, 4.5f, i));
  return 0;
}
#endif
