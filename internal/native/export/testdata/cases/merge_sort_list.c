#include <stdio.h>
#include <string.h>

struct item { struct item *next; const char *name; };

struct item *subject(struct item *list);

#ifndef DRIVER
struct item *subject(struct item *list) {
  if (!list || !list->next) return list;
  struct item *slow = list;
  for (struct item *fast = list->next; fast && fast->next; fast = fast->next->next) slow = slow->next;
  struct item *right = subject(slow->next);
  slow->next = NULL;
  struct item *left = subject(list), *head, **tail = &head;
  while (left && right) {
    struct item **least = strcmp(left->name, right->name) <= 0 ? &left : &right;
    *tail = *least;
    tail = &(*least)->next;
    *least = *tail;
  }
  *tail = left ? left : right;
  return head;
}
#else
int main(void) {
  const char *names[] = {"pear", "fig", "apple", "plum", "fig", "date", "lime"};
  struct item items[7];
  for (int i = 0; i < 7; i++) items[i] = (struct item){i < 6 ? &items[i + 1] : NULL, names[i]};
  for (struct item *p = subject(items); p; p = p->next) printf("%s%d ", p->name, (int)(p - items));
  return 0;
}
#endif
