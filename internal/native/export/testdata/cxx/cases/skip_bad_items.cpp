#include <cstdio>
#include <vector>
#include <stdexcept>

[[gnu::noinline]] static int share(int total, int people) {
  if (people == 0) throw std::invalid_argument("nobody");
  return total / people;
}

extern "C" long subject(int n) {
  std::vector<int> groups = {3, n, 0, 5, n - 2};
  long sum = 0, skipped = 0;
  for (int people : groups) {
    try {
      sum += share(120, people);
    } catch (const std::exception &) {
      if (++skipped == 2) break;
      continue;
    }
    sum++;
  }
  return sum * 10 + skipped;
}
