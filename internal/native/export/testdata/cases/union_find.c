#include <stdint.h>
#include <stdio.h>

struct edge { uint8_t from, to; int16_t weight; };

int subject(const struct edge *sorted, int edges, int nodes);

#ifndef DRIVER
static int root(int *parent, int x) {
  while (parent[x] != x) x = parent[x] = parent[parent[x]];
  return x;
}

int subject(const struct edge *sorted, int edges, int nodes) {
  int parent[32], rank[32], total = 0, joined = 1;
  for (int i = 0; i < nodes; i++) { parent[i] = i; rank[i] = 0; }
  for (int i = 0; i < edges && joined < nodes; i++) {
    int a = root(parent, sorted[i].from), b = root(parent, sorted[i].to);
    if (a == b) continue;
    if (rank[a] < rank[b]) { int t = a; a = b; b = t; }
    parent[b] = a;
    if (rank[a] == rank[b]) rank[a]++;
    total += sorted[i].weight;
    joined++;
  }
  return joined == nodes ? total : -1;
}
#else
int main(void) {
  struct edge e[60];
  for (int i = 0; i < 60; i++) e[i] = (struct edge){i * 5 % 19, i * i % 17, i * 3 - 20};
  for (int n = 0; n <= 60; n += 10) printf("%d ", subject(e, n, 19));
  return 0;
}
#endif
