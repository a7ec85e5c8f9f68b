#include <cstdio>
#include <cstdlib>

struct Equal { int value; };

static int compare(const void *a, const void *b) {
  int x = *(const int *)a, y = *(const int *)b;
  if (x == y) throw Equal{x};
  return x - y;
}

extern "C" long subject(int n) {
  int values[] = {9, 4, n, 1, 7};
  try {
    qsort(values, 5, sizeof(int), compare);
  } catch (const Equal &twice) {
    return -twice.value;
  }
  return values[1];
}
