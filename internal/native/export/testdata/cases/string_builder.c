#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct builder { char *data; size_t length, capacity; };

int subject(struct builder *b, const char *text, const char *old, const char *replacement);

#ifndef DRIVER
static bool append(struct builder *b, const char *s, size_t n) {
  if (b->length + n + 1 > b->capacity) {
    size_t capacity = b->capacity ? b->capacity : 8;
    while (capacity < b->length + n + 1) capacity += capacity / 2;
    char *data = realloc(b->data, capacity);
    if (!data) return false;
    b->data = data;
    b->capacity = capacity;
  }
  memcpy(b->data + b->length, s, n);
  b->data[b->length += n] = 0;
  return true;
}

int subject(struct builder *b, const char *text, const char *old, const char *replacement) {
  int count = 0;
  if (!*old) return -1;
  for (const char *hit; (hit = strstr(text, old)); text = hit + strlen(old), count++)
    if (!append(b, text, hit - text) || !append(b, replacement, strlen(replacement))) return -1;
  return append(b, text, strlen(text)) ? count : -1;
}
#else
int main(void) {
  struct builder b = {0};
  const char *old[] = {"an", "x", "", "banana"};
  for (int i = 0; i < 4; i++) {
    int n = subject(&b, "banana and band;", old[i], "<>!");
    printf("%d %d %s\n", n, (int)b.capacity, b.data);
  }
  return 0;
}
#endif
