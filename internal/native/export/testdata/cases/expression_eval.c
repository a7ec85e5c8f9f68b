#include <stdio.h>

int subject(const char *text, int *result);

#ifndef DRIVER
struct parser { const char *at; int failed; };
static int sum(struct parser *p);

static int atom(struct parser *p) {
  int value = 0;
  while (*p->at == ' ') p->at++;
  if (*p->at == '-') { p->at++; return -atom(p); }
  if (*p->at == '(') {
    p->at++;
    value = sum(p);
    if (*p->at == ')') p->at++; else p->failed = 1;
  } else if (*p->at >= '0' && *p->at <= '9') {
    while (*p->at >= '0' && *p->at <= '9') value = value * 10 + *p->at++ - '0';
  } else p->failed = 1;
  while (*p->at == ' ') p->at++;
  return value;
}

static int product(struct parser *p) {
  int value = atom(p);
  while (*p->at == '*' || *p->at == '/' || *p->at == '%') {
    char op = *p->at++;
    int right = atom(p);
    if (op == '*') value *= right;
    else if (!right) p->failed = 2;
    else value = op == '/' ? value / right : value % right;
  }
  return value;
}

static int sum(struct parser *p) {
  int value = product(p);
  while (*p->at == '+' || *p->at == '-') value += *p->at++ == '+' ? product(p) : -product(p);
  return value;
}

int subject(const char *text, int *result) {
  struct parser p = {text, 0};
  int value = sum(&p);
  if (p.failed) return p.failed;
  if (*p.at) return 3;
  *result = value;
  return 0;
}
#else
int main(void) {
  const char *in[] = {"1 + 2*3", "(4 - 10) / -4 % 3", "7/0", "2*(3", "5 x", "-(-(81))-9"};
  for (int i = 0; i < 6; i++) {
    int v = 0, r = subject(in[i], &v);
    printf("%d %d\n", r, v);
  }
  return 0;
}
#endif
