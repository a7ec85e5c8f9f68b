#include <stdio.h>
#include <string.h>

int subject(const char *a, const char *b);

#ifndef DRIVER
int subject(const char *a, const char *b) {
  size_t n = strlen(b);
  int row[n + 1];
  for (size_t j = 0; j <= n; j++) row[j] = j;
  for (; *a; a++) {
    int diagonal = row[0]++;
    for (size_t j = 1; j <= n; j++) {
      int best = diagonal + (*a != b[j - 1]);
      if (row[j] + 1 < best) best = row[j] + 1;
      if (row[j - 1] + 1 < best) best = row[j - 1] + 1;
      diagonal = row[j];
      row[j] = best;
    }
  }
  return row[n];
}
#else
int main(void) {
  const char *w[] = {"kitten", "sitting", "", "a much longer sentence to sit in"};
  for (int i = 0; i < 16; i++) printf("%d ", subject(w[i / 4], w[i % 4]));
  return 0;
}
#endif
