// An exception that reaches a noexcept function ends the program, whatever handlers lie beyond.
#include <cstdio>
#include <cstdlib>
#include <exception>

__attribute__((noinline)) static int measure(int n) {
  if (n == 4) throw n;
  return printf("measured %d\n", n);
}

__attribute__((noinline)) static int careless(int n) noexcept { return measure(n) + 1; }

extern "C" long subject(int n) {
  std::set_terminate([] {
    puts("terminated");
    exit(0);
  });
  return careless(n);
}
