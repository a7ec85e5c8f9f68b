#include <cstdio>
#include <exception>
#include <stdexcept>

[[gnu::noinline]] static std::exception_ptr run(int n) {
  try {
    if (n % 2) throw std::logic_error("later");
  } catch (...) {
    return std::current_exception();
  }
  return nullptr;
}

extern "C" long subject(int n) {
  std::exception_ptr failure = run(n);
  puts("between");
  if (failure) std::rethrow_exception(failure);
  return n;
}
