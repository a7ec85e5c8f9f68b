#include <cstdio>

struct Code { long code = 7; virtual ~Code() {} };
struct Line { long line = 9; virtual long twice() const { return 2 * line; } virtual ~Line() {} };
struct Failure : Code, Line { Failure(int n) { line = n; } };

[[gnu::noinline]] static void parse(int n) {
  static Failure kept(100);
  if (n == 4) throw &kept;
  if (n) throw Failure(n);
}

extern "C" long subject(int n) {
  try {
    parse(n);
  } catch (const Line &l) {
    return l.twice();
  } catch (Line *l) {
    return l->line;
  }
  return -1;
}
