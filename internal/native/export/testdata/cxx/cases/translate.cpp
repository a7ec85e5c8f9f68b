#include <cstdio>
#include <stdexcept>
#include <string>

[[gnu::noinline]] static int number(const char *text) { return std::stoi(text); }

extern "C" long subject(int n) {
  static const char *const texts[] = {"12", "x", "99999999999", "-4", "", "7up"};
  try {
    try {
      return number(texts[n]);
    } catch (const std::invalid_argument &e) {
      throw std::runtime_error(std::string("bad text in ") + e.what());
    }
  } catch (const std::out_of_range &) {
    return -1;
  }
}
