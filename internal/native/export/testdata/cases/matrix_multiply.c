#include <stdio.h>

void subject(float *c, const float *a, const float *b, int rows, int inner, int columns);

#ifndef DRIVER
void subject(float *c, const float *a, const float *b, int rows, int inner, int columns) {
  for (int i = 0; i < rows; i++) {
    for (int j = 0; j < columns; j++) c[i * columns + j] = 0;
    for (int k = 0; k < inner; k++) {
      float scale = a[i * inner + k];
      if (scale == 0) continue;
      for (int j = 0; j < columns; j++) c[i * columns + j] += scale * b[k * columns + j];
    }
  }
}
#else
int main(void) {
  float a[12], b[52], c[39];
  for (int i = 0; i < 12; i++) a[i] = i % 5 * 0.5f - 1;
  for (int i = 0; i < 52; i++) b[i] = i * 7 % 11 * 0.25f;
  subject(c, a, b, 3, 4, 13);
  for (int i = 0; i < 39; i++) printf("%.3f ", c[i]);
  return 0;
}
#endif
