#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct trie { struct trie *next[26]; uint16_t passing; bool word; };

int subject(struct trie *node, const char *word);

#ifndef DRIVER
int subject(struct trie *node, const char *word) {
  int created = 0;
  for (; *word; word++) {
    unsigned index = (*word | 0x20) - 'a';
    if (index >= 26) return -1;
    if (!node->next[index]) {
      node->next[index] = calloc(1, sizeof *node);
      if (!node->next[index]) return -2;
      created++;
    }
    node = node->next[index];
    node->passing++;
  }
  node->word = true;
  return created;
}
#else
int main(void) {
  static struct trie root;
  const char *in[] = {"tea", "Ten", "team", "to", "t3", "tea", "zebra"};
  for (int i = 0; i < 7; i++) printf("%d ", subject(&root, in[i]));
  printf("%d %d\n", root.next[19]->passing, root.next[19]->next[14]->word);
  return 0;
}
#endif
