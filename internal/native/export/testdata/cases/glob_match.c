#include <stdbool.h>
#include <stdio.h>

bool subject(const char *pattern, const char *name);

#ifndef DRIVER
bool subject(const char *pattern, const char *name) {
  const char *star = NULL, *resume = NULL;
  while (*name) {
    if (*pattern == '*') { star = ++pattern; resume = name; continue; }
    if (*pattern == '[') {
      const char *p = pattern + 1;
      bool negate = *p == '!', found = false;
      for (p += negate; *p && *p != ']'; p++) {
        if (p[1] == '-' && p[2] && p[2] != ']') { found |= *name >= p[0] && *name <= p[2]; p += 2; }
        else found |= *p == *name;
      }
      if (*p && found != negate) { pattern = p + 1; name++; continue; }
    } else if (*pattern == '?' || *pattern == *name) { pattern++; name++; continue; }
    if (!star) return false;
    pattern = star;
    name = ++resume;
  }
  while (*pattern == '*') pattern++;
  return !*pattern;
}
#else
int main(void) {
  const char *p[] = {"*.c", "a?c*", "[a-m]*[!x]", "*a*b*", "", "[abc"}, *n[] = {"main.c", "abc", "max", "cabbage", ""};
  for (int i = 0; i < 6; i++)
    for (int j = 0; j < 5; j++) printf("%d", subject(p[i], n[j]));
  return 0;
}
#endif
