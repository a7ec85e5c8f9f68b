#include <cstdio>
#include <stdexcept>

[[gnu::noinline]] static void check(int n) {
  if (n == 1) throw std::range_error("range");
  if (n == 2) throw std::length_error("length");
  if (n == 3) throw std::bad_alloc();
}

extern "C" long subject(int n) {
  int status = 0;
  try {
    check(n);
  } catch (const std::range_error &) {
    status = 5;
  } catch (const std::length_error &) {
    status = 5;
  } catch (const std::bad_alloc &) {
    status = 6;
  }
  printf("status %d\n", status);
  return status;
}
