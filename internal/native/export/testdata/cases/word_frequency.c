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

void subject(const char *text, char *best);

#ifndef DRIVER
void subject(const char *text, char *best) {
  struct word { char text[12]; int count; } words[32];
  char copy[128];
  int n = 0, top = 0;
  strncpy(copy, text, sizeof copy - 1);
  copy[sizeof copy - 1] = 0;
  for (char *w = strtok(copy, " ,."); w && n < 32; w = strtok(NULL, " ,.")) {
    int i = 0;
    while (i < n && strcmp(words[i].text, w)) i++;
    if (i == n) { snprintf(words[n].text, sizeof words[n].text, "%s", w); words[n++].count = 0; }
    if (++words[i].count > words[top].count) top = i;
  }
  strcpy(best, n ? words[top].text : "");
}
#else
int main(void) {
  char best[12];
  subject("to be, or not to be. be quick", best); puts(best);
  subject("", best); puts(best);
  return 0;
}
#endif
