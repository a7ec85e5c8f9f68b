#include <cstdio>
#include <functional>
#include <vector>

[[gnu::noinline]] static std::function<long(long)> adder(long n) {
  std::vector<long> steps(n + 1, 3);
  return [steps](long x) { return x + steps.size() * steps[0]; };
}

extern "C" long subject(int n) {
  long calls = 0;
  std::function<long(long)> chain[] = {adder(n), [&calls](long x) { return x * ++calls + 1; }, nullptr};
  long x = n;
  try {
    for (auto &f : chain) x = f(x);
  } catch (const std::bad_function_call &) {
    x = -x;
  }
  return x + calls;
}
