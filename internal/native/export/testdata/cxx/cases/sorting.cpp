#include <cstdio>
#include <algorithm>
#include <vector>
#include <string>

struct Runner { std::string name; double time; };

extern "C" long subject(int n) {
  std::vector<Runner> runners;
  for (int i = 0; i < 24; i++) runners.push_back({"runner number " + std::to_string(i * 37), (i * (n + 5)) % 11 * 1.5});
  std::stable_sort(runners.begin(), runners.end(), [](auto &a, auto &b) { return a.time < b.time; });
  std::vector<int> lanes;
  for (auto &r : runners) lanes.push_back(r.name.back());
  std::sort(lanes.begin(), lanes.end());
  puts(runners[n].name.c_str());
  return std::unique(lanes.begin(), lanes.end()) - lanes.begin();
}
