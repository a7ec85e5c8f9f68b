#include <cstdio>
#include <typeinfo>

struct Node { int id = 1; virtual ~Node() {} };
struct Named : virtual Node { const char *name = "named"; };
struct Sized : virtual Node { virtual int size(int unit) { return unit; } };
struct File : Named, Sized { int size(int unit) override { return unit * 9 + id; } };

[[gnu::noinline]] static Node *make(int n) {
  if (n % 3 == 0) return new File;
  if (n % 3 == 1) return new Named;
  return new Sized;
}

extern "C" long subject(int n) {
  Node *node = make(n);
  long result = 0;
  if (auto sized = dynamic_cast<Sized *>(node)) result = sized->size(n);
  try {
    puts(dynamic_cast<Named &>(*node).name);
  } catch (const std::bad_cast &) {
    puts(typeid(*node).name());
  }
  delete node;
  return result;
}
