#include <cstdio>

struct Part {
  int id;
  Part(int i, int bad) : id(i) { if (i == bad) throw i; printf("built %d\n", id); }
  ~Part() { printf("scrapped %d\n", id); }
};

struct Machine {
  Part a, b, c;
  Machine(int bad) : a(1, bad), b(2, bad), c(3, bad) {}
};

extern "C" long subject(int n) {
  Machine *machine = new Machine(n);
  long sum = machine->a.id + machine->c.id;
  delete machine;
  return sum;
}
