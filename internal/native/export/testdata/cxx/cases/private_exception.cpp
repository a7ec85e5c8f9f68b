#include <cstdio>

namespace {
struct Stop { int at; };
[[gnu::noinline]] void walk(int n) {
  for (int i = 0; i < 10; i++)
    if (i * i > n * 7) throw Stop{i};
}
}

extern "C" long subject(int n) {
  try {
    walk(n);
  } catch (Stop &stop) {
    return stop.at;
  }
  return -1;
}
