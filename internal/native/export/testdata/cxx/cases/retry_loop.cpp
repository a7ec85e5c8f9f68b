#include <cstdio>

[[gnu::noinline]] static int flaky(int attempt, int n) {
  if (attempt < n) throw attempt;
  return attempt * 11;
}

extern "C" long subject(int n) {
  long waited = 0;
  for (int attempt = 0; attempt < 4; attempt++) {
    try {
      return flaky(attempt, n) + waited * 100;
    } catch (int failed) {
      waited += failed + 1;
    }
  }
  return -waited;
}
