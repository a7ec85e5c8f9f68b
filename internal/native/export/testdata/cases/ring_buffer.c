#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct ring { uint8_t data[24]; uint32_t head, tail; bool full; };

size_t subject(struct ring *r, const void *bytes, size_t n);

#ifndef DRIVER
size_t subject(struct ring *r, const void *bytes, size_t n) {
  size_t capacity = sizeof r->data;
  size_t used = r->full ? capacity : (r->head + capacity - r->tail) % capacity;
  if (n > capacity - used) n = capacity - used;
  if (n == 0) return 0;
  size_t first = capacity - r->head;
  if (first > n) first = n;
  memcpy(r->data + r->head, bytes, first);
  memcpy(r->data, (const uint8_t *)bytes + first, n - first);
  r->head = (r->head + n) % capacity;
  r->full = r->head == r->tail;
  return n;
}
#else
int main(void) {
  struct ring r = {"........................", 0, 0, false};
  for (int i = 0; i < 8; i++) {
    int n = subject(&r, &"abcdefghijklmnopqrstuvwxyz"[i], 5 + i);
    printf("%d %.24s %u %d\n", n, r.data, r.head, r.full);
    if (i % 3 == 1) { r.tail = (r.tail + 9) % 24; r.full = false; }
  }
  return 0;
}
#endif
