#include <cstdio>

struct Loud { int id; ~Loud() { printf("gone %d\n", id); } };

[[gnu::noinline]] static void maybe(bool yes, int id) {
  if (yes) throw Loud{id};
}

extern "C" long subject(int n) {
  long total = 0;
  try {
    maybe(n > 0, 1);
  } catch (Loud &first) {
    try {
      maybe(n > 2, 2);
      total += 10;
    } catch (Loud &second) {
      total += 100 * second.id + first.id;
    }
    puts("still in the first");
  }
  puts("after both");
  return total;
}
