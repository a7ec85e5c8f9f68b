#include <cstdio>
#include <string>

struct Trail {
  std::string steps = "trail:";
  ~Trail() { puts(steps.c_str()); }
};

extern "C" long subject(int n) {
  static thread_local Trail trail;
  trail.steps += char('a' + n);
  return trail.steps.size();
}
