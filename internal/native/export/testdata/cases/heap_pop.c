#include <stdint.h>
#include <stdio.h>

struct event { int64_t time; int32_t id, kind; };

int subject(struct event *heap, int *size, struct event *out);

#ifndef DRIVER
int subject(struct event *heap, int *size, struct event *out) {
  if (*size == 0) return 0;
  *out = heap[0];
  struct event last = heap[--*size];
  int at = 0;
  for (int child; (child = 2 * at + 1) < *size; at = child) {
    if (child + 1 < *size && heap[child + 1].time < heap[child].time) child++;
    if (last.time <= heap[child].time) break;
    heap[at] = heap[child];
  }
  heap[at] = last;
  return 1;
}
#else
int main(void) {
  struct event heap[] = {{-5, 0, 1}, {9, 1, 2}, {2, 2, 3}, {1LL << 35, 3, 4}, {10, 4, 5}, {7, 5, 6}, {3, 6, 7}}, e;
  int size = 7;
  while (subject(heap, &size, &e)) printf("%lld %d %d\n", (long long)e.time, e.id, e.kind);
  return 0;
}
#endif
