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

int subject(const char *text);

#ifndef DRIVER
struct reader { const char *at; jmp_buf failed; };

static int nested(struct reader *r) {
  int deepest = 0;
  while (*r->at == '(') {
    r->at++;
    int depth = 1 + nested(r);
    if (*r->at++ != ')') longjmp(r->failed, 1);
    if (depth > deepest) deepest = depth;
  }
  return deepest;
}

int subject(const char *text) {
  struct reader r = {.at = text};
  if (setjmp(r.failed)) return -1;
  int depth = nested(&r);
  return *r.at ? -2 : depth;
}
#else
int main(void) {
  const char *texts[] = {"(()(()))", "(()", "())", ""};
  for (int i = 0; i < 4; i++) printf("%d\n", subject(texts[i]));
  return 0;
}
#endif
