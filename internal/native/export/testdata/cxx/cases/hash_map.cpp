#include <cstdio>
#include <unordered_map>
#include <string>
#include <stdexcept>

extern "C" long subject(int n) {
  std::unordered_map<std::string, int> stock;
  for (int i = 0; i < 20 + n; i++) stock["part " + std::to_string(i % 13)] += i;
  stock.erase("part 3");
  try {
    return stock.at("part " + std::to_string(n)) + stock.size();
  } catch (const std::out_of_range &) {
    return -1;
  }
}
