#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int subject(int *total, const char *line);

#ifndef DRIVER
static int add(int *total, int n) { *total += n; return 0; }
static int scale(int *total, int n) { *total *= n; return 0; }
static int divide(int *total, int n) { if (!n) return -2; *total /= n; return 0; }
static int clear(int *total, int n) { *total = n; return 1; }

static const struct command { const char *name; int (*run)(int *, int); bool operand; } commands[] = {
    {"add", add, true}, {"scale", scale, true}, {"divide", divide, true}, {"clear", clear, false}};

int subject(int *total, const char *line) {
  size_t n = strcspn(line, " ");
  for (const struct command *c = commands; c < commands + sizeof commands / sizeof *c; c++) {
    if (strncmp(c->name, line, n) || c->name[n]) continue;
    if (c->operand && !line[n]) return -3;
    return c->run(total, c->operand ? atoi(line + n) : 0);
  }
  return -1;
}
#else
int main(void) {
  const char *in[] = {"add 12", "scale -5", "divide 0", "divide 7", "ad 1", "add", "clear"};
  for (int i = 0, total = 1; i < 7; i++) {
    int r = subject(&total, in[i]);
    printf("%d %d\n", r, total);
  }
  return 0;
}
#endif
