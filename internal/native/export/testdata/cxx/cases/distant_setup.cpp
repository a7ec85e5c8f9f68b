// Initialisers that share no nearby address with the code that depends on them.
#include <cstdlib>

static struct Squares {
  long of[3000];
  __attribute__((noinline)) void fill() {
    for (long i = 0; i < 3000; i++) of[i] = i * i;
  }
  Squares() { fill(); }
} squares;

__attribute__((constructor)) static void configure() { setenv("DISTANT_SETUP", "42", 1); }

extern "C" long subject(int n) {
  const char *offset = getenv("DISTANT_SETUP");
  return squares.of[2990 + n] + (offset ? atoi(offset) : 0);
}
