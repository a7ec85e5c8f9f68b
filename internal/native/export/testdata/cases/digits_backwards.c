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

char *subject(char *out, int64_t n, unsigned base);

#ifndef DRIVER
char *subject(char *out, int64_t n, unsigned base) {
  char digits[72], *p = digits + sizeof digits;
  uint64_t left = n < 0 ? -(uint64_t)n : (uint64_t)n;
  *--p = 0;
  do *--p = "0123456789abcdefghijklmnopqrstuvwxyz"[left % base]; while (left /= base);
  if (n < 0) *--p = '-';
  return strcpy(out, p);
}
#else
int main(void) {
  char out[80];
  for (unsigned base = 2; base < 37; base += 8) puts(subject(out, INT64_MIN / base * (base % 3 ? 1 : -1), base));
  return 0;
}
#endif
