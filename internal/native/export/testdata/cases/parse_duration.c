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

bool subject(const char *text, long *seconds);

#ifndef DRIVER
bool subject(const char *text, long *seconds) {
  char *end;
  long total = 0;
  errno = 0;
  while (*text) {
    long n = strtol(text, &end, 10);
    if (end == text || errno) return false;
    switch (tolower((unsigned char)*end)) {
    case 'd': n *= 24; /* fall through */
    case 'h': n *= 60; /* fall through */
    case 'm': n *= 60; /* fall through */
    case 's': break;
    default: return false;
    }
    total += n;
    text = end + 1;
  }
  *seconds = total;
  return true;
}
#else
int main(void) {
  const char *texts[] = {"1d2H", "90m5s", "x", "5", "99999999999999999999s", ""};
  for (int i = 0; i < 6; i++) { long s = -1; bool ok = subject(texts[i], &s); printf("%d %ld\n", ok, s); }
  return 0;
}
#endif
