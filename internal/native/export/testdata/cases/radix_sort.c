#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int subject(uint32_t *keys, size_t n);

#ifndef DRIVER
int subject(uint32_t *keys, size_t n) {
  uint32_t *spare = malloc(n * sizeof *spare);
  if (!spare) return -1;
  for (int shift = 0; shift < 32; shift += 8) {
    size_t start[257] = {0};
    for (size_t i = 0; i < n; i++) start[(keys[i] >> shift & 255) + 1]++;
    for (int d = 0; d < 256; d++) start[d + 1] += start[d];
    for (size_t i = 0; i < n; i++) spare[start[keys[i] >> shift & 255]++] = keys[i];
    memcpy(keys, spare, n * sizeof *keys);
  }
  free(spare);
  return 0;
}
#else
int main(void) {
  uint32_t keys[21];
  for (uint32_t i = 0; i < 21; i++) keys[i] = i * 2654435761u >> i % 3 * 9;
  printf("%d", subject(keys, 21));
  for (int i = 0; i < 21; i++) printf(" %x", keys[i]);
  return 0;
}
#endif
