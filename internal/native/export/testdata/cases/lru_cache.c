#include <stdint.h>
#include <stdio.h>

struct entry { struct entry *prev, *next; uint32_t key; int value; };
struct cache { struct entry list, pool[4]; int used; uint64_t hits, misses; };

int subject(struct cache *c, uint32_t key, int (*load)(uint32_t));

#ifndef DRIVER
int subject(struct cache *c, uint32_t key, int (*load)(uint32_t)) {
  struct entry *e = c->list.next;
  while (e != &c->list && e->key != key) e = e->next;
  if (e != &c->list) c->hits++;
  else {
    c->misses++;
    e = c->used < 4 ? &c->pool[c->used++] : c->list.prev;
    e->key = key;
    e->value = load(key);
  }
  if (e->next) {
    e->prev->next = e->next;
    e->next->prev = e->prev;
  }
  e->next = c->list.next;
  e->prev = &c->list;
  e->next->prev = e;
  c->list.next = e;
  return e->value;
}
#else
static int load(uint32_t key) { printf("*"); return key * key; }

int main(void) {
  static struct cache c = {.list = {&c.list, &c.list}, .hits = 0xfffffffe};
  for (int i = 0; i < 24; i++) printf("%d ", subject(&c, i * i % 11, load));
  printf("%llu %llu\n", (unsigned long long)c.hits, (unsigned long long)c.misses);
  return 0;
}
#endif
