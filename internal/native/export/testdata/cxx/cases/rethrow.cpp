#include <cstdio>
#include <stdexcept>

[[gnu::noinline]] static void inner(int n) {
  try {
    if (n > 1) throw std::length_error("long");
    if (n) throw n;
  } catch (...) {
    puts("noted");
    throw;
  }
}

extern "C" long subject(int n) {
  try {
    inner(n);
  } catch (std::length_error &) {
    if (n == 3) throw;
    return 1;
  }
  return 0;
}
