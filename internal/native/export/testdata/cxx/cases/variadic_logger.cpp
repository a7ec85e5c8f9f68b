// A variadic function in a file that catches.
#include <cstdarg>
#include <cstdio>

__attribute__((noinline)) static int note(const char *format, ...) {
  va_list rest;
  va_start(rest, format);
  int length = vprintf(format, rest);
  va_end(rest);
  if (length > 15) throw length;
  return length;
}

extern "C" long subject(int n) {
  try {
    return note("%d of %.*f\n", n, 2 * n, 1.0 / 3);
  } catch (int length) {
    return -length;
  }
}
