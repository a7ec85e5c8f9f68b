#include <cstdio>
#include <stdexcept>

struct Timeout : std::runtime_error { int seconds; Timeout(int s) : runtime_error("timeout"), seconds(s) {} };

[[gnu::noinline]] static void attempt(int n) {
  if (n == 1) throw Timeout(30);
  if (n == 2) throw std::overflow_error("full");
  if (n == 3) throw std::domain_error("odd");
  if (n == 4) throw n;
}

extern "C" long subject(int n) {
  try {
    attempt(n);
    return 0;
  } catch (const Timeout &t) {
    return t.seconds;
  } catch (const std::runtime_error &e) {
    puts(e.what());
    return -1;
  } catch (const std::exception &e) {
    printf("other: %s\n", e.what());
    return -2;
  }
}
