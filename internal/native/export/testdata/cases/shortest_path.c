#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

int subject(const uint16_t cost[8][8], int from, int to, uint8_t *path);

#ifndef DRIVER
int subject(const uint16_t cost[8][8], int from, int to, uint8_t *path) {
  uint32_t distance[8];
  int8_t previous[8];
  bool done[8] = {false};
  for (int i = 0; i < 8; i++) { distance[i] = UINT32_MAX; previous[i] = -1; }
  distance[from] = 0;
  for (;;) {
    int near = -1;
    for (int i = 0; i < 8; i++)
      if (!done[i] && distance[i] != UINT32_MAX && (near < 0 || distance[i] < distance[near])) near = i;
    if (near < 0) return -1;
    if (near == to) break;
    done[near] = true;
    for (int i = 0; i < 8; i++)
      if (cost[near][i] && distance[near] + cost[near][i] < distance[i]) {
        distance[i] = distance[near] + cost[near][i];
        previous[i] = near;
      }
  }
  for (int at = to; at >= 0; at = previous[at]) *path++ = '0' + at;
  *path = 0;
  return distance[to];
}
#else
int main(void) {
  uint16_t cost[8][8] = {{0}};
  for (int i = 0; i < 64; i++) cost[i / 8][i % 8] = i % 8 == 6 || i % 3 == 0 ? 0 : i * i * 7 % 53;
  for (int to = 0; to < 8; to++) {
    uint8_t path[9] = "";
    int d = subject(cost, 1, to, path);
    printf("%d %s\n", d, path);
  }
  return 0;
}
#endif
