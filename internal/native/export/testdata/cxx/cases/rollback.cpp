#include <cstdio>
#include <exception>

struct Transaction {
  int before = std::uncaught_exceptions();
  ~Transaction() { puts(std::uncaught_exceptions() > before ? "rollback" : "commit"); }
};

[[gnu::noinline]] static void update(int n) {
  if (n % 3 == 1) throw n;
}

extern "C" long subject(int n) {
  Transaction outer;
  try {
    Transaction inner;
    update(n);
  } catch (int) {
    printf("in flight: %d\n", std::uncaught_exceptions());
  }
  update(n + 1);
  return n;
}
