#include <cstdio>
#include <stdexcept>
#include <string>

[[gnu::noinline]] static std::string load(int n) {
  if (n < 2) throw std::runtime_error("not ready");
  return "settings from attempt " + std::to_string(n);
}

extern "C" long subject(int n) {
  static std::string settings = load(n);
  puts(settings.c_str());
  return settings.size();
}
