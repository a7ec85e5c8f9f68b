#include <ctype.h>
#include <stdio.h>

int subject(const char *a, const char *b);

#ifndef DRIVER
int subject(const char *a, const char *b) {
  while (*a || *b) {
    if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
      int first = 0;
      while (*a == '0') a++;
      while (*b == '0') b++;
      for (; isdigit((unsigned char)*a) && isdigit((unsigned char)*b); a++, b++)
        if (!first) first = *a - *b;
      if (isdigit((unsigned char)*a)) return 1;
      if (isdigit((unsigned char)*b)) return -1;
      if (first) return first < 0 ? -1 : 1;
    } else if (*a != *b) {
      if (*a == '~' || *b == '~') return *a == '~' ? -1 : 1;
      return *a < *b ? -1 : 1;
    } else { a++; b++; }
  }
  return 0;
}
#else
int main(void) {
  const char *v[] = {"1.2.10", "1.2.9", "1.02.10", "1.2.10~rc1", "1.3", ""};
  for (int i = 0; i < 36; i++) printf("%d ", subject(v[i / 6], v[i % 6]));
  return 0;
}
#endif
