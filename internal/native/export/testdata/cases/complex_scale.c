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

struct point { float x, y; };
struct point subject(struct point p, struct point by, int times);

#ifndef DRIVER
struct point subject(struct point p, struct point by, int times) {
  while (times-- > 0) p = (struct point){p.x * by.x - p.y * by.y, p.x * by.y + p.y * by.x};
  return p;
}
#else
int main(void) {
  for (int i = 0; i < 4; i++) { struct point p = subject((struct point){1, 2}, (struct point){0.5f, -1.5f}, i); printf("%.3f %.3f\n", p.x, p.y); }
  return 0;
}
#endif
