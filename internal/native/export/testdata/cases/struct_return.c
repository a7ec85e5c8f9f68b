#include <stdint.h>
#include <stdio.h>

struct date { int32_t year, month, day, weekday; int64_t seconds; };

struct date subject(int64_t time);

#ifndef DRIVER
struct date subject(int64_t time) {
  int64_t days = time / 86400, seconds = time % 86400;
  if (seconds < 0) { seconds += 86400; days--; }
  struct date d = {.weekday = (days % 7 + 11) % 7, .seconds = seconds};
  days += 719468;
  int32_t era = days / 146097;
  uint32_t of_era = days - era * 146097;
  uint32_t year = (of_era - of_era / 1460 + of_era / 36524 - of_era / 146096) / 365;
  uint32_t of_year = of_era - (365 * year + year / 4 - year / 100);
  uint32_t month = (5 * of_year + 2) / 153;
  d.day = of_year - (153 * month + 2) / 5 + 1;
  d.month = month < 10 ? month + 3 : month - 9;
  d.year = year + era * 400 + (d.month <= 2);
  return d;
}
#else
int main(void) {
  for (int64_t t = -3000000000LL; t < 9000000000LL; t += 987654321) {
    struct date d = subject(t);
    printf("%d-%d-%d %d %d\n", d.year, d.month, d.day, d.weekday, (int)d.seconds);
  }
  return 0;
}
#endif
