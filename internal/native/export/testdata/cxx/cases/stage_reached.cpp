#include <cstdio>

[[gnu::noinline]] static int step(int which, int n) {
  if (which == n) throw "stopped";
  return which * 3 + n;
}

extern "C" long subject(int n) {
  int stage = 0, sum = 0;
  try {
    sum = step(0, n);
    stage = 1;
    for (int i = 1; i < 4; i++) {
      sum += step(i, n);
      stage += i;
    }
    stage = -stage;
    sum *= step(4, n);
  } catch (const char *) {
    printf("stage %d, sum %d\n", stage, sum);
  }
  return sum + stage;
}
