#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct slot { char *key; int count; };
struct table { struct slot *slots; uint32_t size, used; };

int subject(struct table *t, const char *key);

#ifndef DRIVER
static struct slot *find(struct slot *slots, uint32_t size, const char *key) {
  uint32_t h = 2166136261u;
  for (const char *p = key; *p; p++) h = (h ^ (uint8_t)*p) * 16777619;
  for (h &= size - 1; slots[h].key && strcmp(slots[h].key, key); h = (h + 1) & (size - 1)) {}
  return &slots[h];
}

int subject(struct table *t, const char *key) {
  if (t->used * 4 >= t->size * 3) {
    uint32_t size = t->size ? t->size * 2 : 4;
    struct slot *slots = calloc(size, sizeof *slots);
    if (!slots) return -1;
    for (uint32_t i = 0; i < t->size; i++)
      if (t->slots[i].key) *find(slots, size, t->slots[i].key) = t->slots[i];
    free(t->slots);
    t->slots = slots;
    t->size = size;
  }
  struct slot *s = find(t->slots, t->size, key);
  if (!s->key) { s->key = strdup(key); t->used++; }
  return ++s->count;
}
#else
int main(void) {
  char text[] = "the cat and the dog and the bird saw a cat in a tree by us";
  struct table t = {0};
  for (char *w = strtok(text, " "); w; w = strtok(NULL, " ")) printf("%d", subject(&t, w));
  for (uint32_t i = 0; i < t.size; i++) printf(" %s", t.slots[i].key ? t.slots[i].key : "-");
  return 0;
}
#endif
