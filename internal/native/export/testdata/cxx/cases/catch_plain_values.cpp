#include <cstdio>

[[gnu::noinline]] static void fail(int n) {
  static char text[] = "changeable";
  if (n == 1) throw 41;
  if (n == 2) throw "literal";
  if (n == 3) throw 2.5;
  if (n == 4) throw (char *)text;
}

extern "C" long subject(int n) {
  try {
    fail(n);
  } catch (int code) {
    return code + 1;
  } catch (const char *text) {
    return puts(text) > 0;
  } catch (double x) {
    return x * 4;
  }
  return -1;
}
