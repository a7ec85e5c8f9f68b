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

unsigned char subject(short year, unsigned char month, unsigned char day);

#ifndef DRIVER
unsigned char subject(short year, unsigned char month, unsigned char day) {
  const int offsets[] = {0, 3, 2, 5, 0, 3, 5, 1, 4, 6, 2, 4};
  int y = year - (month < 3);
  int weekday = (y + y / 4 - y / 100 + y / 400 + offsets[month - 1] + day) % 7;
  return weekday < 0 ? weekday + 7 : weekday;
}
#else
int main(void) {
  for (int i = 0; i < 24; i++) printf("%d ", subject(i * 211 - 900, i % 12 + 1, i + 3));
  return 0;
}
#endif
