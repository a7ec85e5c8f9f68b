#include <stdarg.h>
#include <stdio.h>

int subject(char *out, const char *format, ...);

#ifndef DRIVER
int subject(char *out, const char *format, ...) {
  char *p = out;
  va_list args;
  va_start(args, format);
  for (; *format; format++) {
    if (*format != '%') { *p++ = *format; continue; }
    switch (*++format) {
    case 'c': *p++ = va_arg(args, int); break;
    case 's': for (const char *s = va_arg(args, const char *); *s;) *p++ = *s++; break;
    case 'd': p += sprintf(p, "%d", va_arg(args, int)); break;
    case 'q': p += sprintf(p, "%lld", va_arg(args, long long)); break;
    case 'f': p += sprintf(p, "%.2f", va_arg(args, double)); break;
    default: *p++ = *format;
    }
  }
  va_end(args);
  *p = 0;
  return p - out;
}
#else
int main(void) {
  char out[200];
  printf("%d %s\n", subject(out, "100%%"), out);
  printf("%d %s\n", subject(out, "%s=%d %c %f", "x", -4, 'z', 2.5), out);
  printf("%d %s\n", subject(out, "%d%d%d%d%d%d%d %q %f %s", 1, 2, 3, 4, 5, 6, 7, 1LL << 40, -0.25, "end"), out);
  printf("%d %s\n", subject(out, "%f%f%f%f%f%f%f%f%f%f", 1., 2., 3., 4., 5., 6., 7., 8., 9., 10.), out);
  return 0;
}
#endif
