#include <cstdio>

struct Cell {
  static int made, limit;
  int id;
  Cell() : id(made++) { if (id == limit) throw id; }
  ~Cell() { printf("cell %d\n", id); }
};
int Cell::made, Cell::limit;

extern "C" long subject(int n) {
  Cell::made = 0;
  Cell::limit = n;
  try {
    Cell cells[4];
    return cells[3].id;
  } catch (int id) {
    return -id;
  }
}
