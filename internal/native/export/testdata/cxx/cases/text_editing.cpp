#include <cstdio>
#include <string>
#include <stdexcept>

extern "C" long subject(int n) {
  std::string text = "the quick brown fox";
  text.replace(text.find("quick"), 5, std::string(n + 1, 'z')).insert(0, "> ").append(3, '!');
  text += text.substr(2, n);
  puts(text.c_str());
  try {
    return text.at(n * 8) + text.rfind('o') + text.compare(0, 2, "> ");
  } catch (const std::out_of_range &) {
    return -1;
  }
}
