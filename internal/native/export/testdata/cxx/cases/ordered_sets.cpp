#include <cstdio>
#include <set>
#include <map>
#include <string>

extern "C" long subject(int n) {
  std::set<int> seen;
  std::multimap<int, std::string> byLength;
  for (int i = 1; i < 30; i++) seen.insert(i * (n + 2) % 17);
  for (const char *word : {"one", "three", "two", "eleven"}) byLength.emplace(std::string(word).size(), word);
  seen.erase(seen.begin());
  long sum = 0;
  for (auto i = seen.rbegin(); i != seen.rend(); ++i) sum = sum * 3 % 1000003 + *i;
  for (auto &[length, word] : byLength) sum += length * word[0];
  return sum + byLength.count(3);
}
