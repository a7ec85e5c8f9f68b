#include <stdarg.h>
#include <stdio.h>
#include <string.h>

int subject(int level, const char *format, ...);

#ifndef DRIVER
static int threshold = 1, lines;

int subject(int level, const char *format, ...) {
  static const char *const names[] = {"debug", "info", "warning", "error"};
  char message[48];
  if (level < threshold || level > 3) return 0;
  va_list args;
  va_start(args, format);
  int n = vsnprintf(message, sizeof message, format, args);
  va_end(args);
  if (n >= (int)sizeof message) strcpy(message + sizeof message - 4, "...");
  if (level == 3) threshold = 0;
  fprintf(stdout, "%03d [%s] %s\n", ++lines, names[level], message);
  return n;
}
#else
int main(void) {
  for (int i = 0; i < 6; i++) printf("%d\n", subject(i % 4, "%s %*d %.1f %d %d %d", "step", i * 9, i, i / 2.0, 7, 8, 9));
  return 0;
}
#endif
