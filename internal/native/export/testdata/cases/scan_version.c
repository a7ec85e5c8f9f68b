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

int subject(const char *text, char *out);

#ifndef DRIVER
int subject(const char *text, char *out) {
  int major, minor = 0;
  short patch = 0;
  char tag[16] = "stable";
  int n = sscanf(text, "%d.%d.%hd-%15s", &major, &minor, &patch, tag);
  if (n < 1) { fprintf(stderr, "bad version: %s\n", text); return -1; }
  return sprintf(out, "%s %d/%d/%d (%d of %d, %c, %.1f%%)", tag, major, minor, patch, n, 4, tag[0], n * 25.0);
}
#else
int main(void) {
  const char *texts[] = {"1", "2.30", "3.4.5-beta", "none"};
  for (int i = 0; i < 4; i++) { char out[99] = ""; int n = subject(texts[i], out); printf("%d %s\n", n, out); }
  return 0;
}
#endif
