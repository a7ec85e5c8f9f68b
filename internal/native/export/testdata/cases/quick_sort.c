#include <stdint.h>
#include <stdio.h>

void subject(int32_t *a, int n);

#ifndef DRIVER
void subject(int32_t *a, int n) {
  while (n > 6) {
    int32_t pivot = a[n / 2];
    int i = 0, j = n - 1;
    for (;; i++, j--) {
      while (a[i] < pivot) i++;
      while (a[j] > pivot) j--;
      if (i >= j) break;
      int32_t t = a[i]; a[i] = a[j]; a[j] = t;
    }
    subject(a, i);
    a += i;
    n -= i;
  }
  for (int i = 1; i < n; i++) {
    int32_t v = a[i];
    int j = i;
    for (; j > 0 && a[j - 1] > v; j--) a[j] = a[j - 1];
    a[j] = v;
  }
}
#else
int main(void) {
  int32_t a[50];
  for (int i = 0; i < 50; i++) a[i] = i * i * 31 % 97 - 40;
  subject(a, 50);
  for (int i = 0; i < 50; i++) printf("%d ", a[i]);
  return 0;
}
#endif
