#include <stdio.h>
#include <stdlib.h>

struct node { int key; struct node *left, *right; };

struct node *subject(struct node *root, int key);

#ifndef DRIVER
struct node *subject(struct node *root, int key) {
  if (!root) return NULL;
  if (key < root->key) root->left = subject(root->left, key);
  else if (key > root->key) root->right = subject(root->right, key);
  else if (root->left && root->right) {
    struct node *next = root->right;
    while (next->left) next = next->left;
    root->key = next->key;
    root->right = subject(root->right, next->key);
  } else {
    struct node *child = root->left ? root->left : root->right;
    free(root);
    return child;
  }
  return root;
}
#else
static void show(const struct node *n) {
  if (!n) return;
  printf("("); show(n->left); printf("%d", n->key); show(n->right); printf(")");
}

int main(void) {
  struct node *root = NULL;
  for (int i = 1; i < 13; i++) {
    struct node **at = &root;
    int key = i * 7 % 13;
    while (*at) at = key < (*at)->key ? &(*at)->left : &(*at)->right;
    *at = calloc(1, sizeof **at);
    (*at)->key = key;
  }
  for (int i = 1; i < 15; i++) { root = subject(root, i * 7 % 15); show(root); puts(""); }
  return 0;
}
#endif
