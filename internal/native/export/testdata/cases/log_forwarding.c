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

int subject(char *out, size_t room, int level, const char *format, ...);

#ifndef DRIVER
int subject(char *out, size_t room, int level, const char *format, ...) {
  static const char *const names[] = {"debug", "info", "warning"};
  static unsigned count;
  int n = snprintf(out, room, "%u %s: ", ++count, names[level % 3]);
  va_list args;
  va_start(args, format);
  n += vsnprintf(out + n, room - n, format, args);
  va_end(args);
  return n;
}
#else
int main(void) {
  char out[99];
  for (int i = 0; i < 3; i++) { int n = subject(out, sizeof out, i, "%s %d %.2f %d %d %c", "x", i, i / 3.0, 4, 5, 'z'); printf("%d %s\n", n, out); }
  return 0;
}
#endif
