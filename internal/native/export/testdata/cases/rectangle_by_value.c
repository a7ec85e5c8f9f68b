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

struct rect { long left, top, right, bottom; };
long subject(struct rect a, struct rect b);

#ifndef DRIVER
__attribute__((noinline)) static long area(const struct rect *r) {
  return r->right > r->left && r->bottom > r->top ? (r->right - r->left) * (r->bottom - r->top) : 0;
}

long subject(struct rect a, struct rect b) {
  long whole = area(&a);
  if (b.left > a.left) a.left = b.left;
  if (b.top > a.top) a.top = b.top;
  if (b.right < a.right) a.right = b.right;
  if (b.bottom < a.bottom) a.bottom = b.bottom;
  return whole - area(&a);
}
#else
int main(void) {
  for (long i = 0; i < 12; i += 3) printf("%ld\n", subject((struct rect){0, 1, 10, 9}, (struct rect){i, 2, 20, 7}));
  return 0;
}
#endif
