#include <cstdio>
#include <stdexcept>
#include <string>

struct SyntaxError : std::runtime_error {
  long at;
  SyntaxError(const std::string &what, long a) : runtime_error("expected " + what), at(a) {}
};

struct Parser {
  std::string text;
  size_t at = 0;
  bool accept(char c) { return at < text.size() && text[at] == c && ++at; }
  long atom() {
    if (accept('(')) {
      long value = sum();
      if (!accept(')')) throw SyntaxError("a closing bracket", at);
      return value;
    }
    if (at == text.size() || text[at] < '0' || text[at] > '9') throw SyntaxError("a digit", at);
    return text[at++] - '0';
  }
  long product() { long value = atom(); while (accept('*')) value *= atom(); return value; }
  long sum() { long value = product(); while (accept('+')) value += product(); return value; }
};

extern "C" long subject(int n) {
  static const char *const texts[] = {"1+2*3", "(4+5)*6", "7*(8", "+", "((9))*2+1", "3*x"};
  try {
    return Parser{texts[n]}.sum();
  } catch (const SyntaxError &error) {
    puts(error.what());
    return -error.at;
  }
}
