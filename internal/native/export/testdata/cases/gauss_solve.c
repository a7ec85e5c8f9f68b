#include <math.h>
#include <stdbool.h>
#include <stdio.h>

bool subject(double m[][5], int n, double *x);

#ifndef DRIVER
bool subject(double m[][5], int n, double *x) {
  for (int col = 0; col < n; col++) {
    int pivot = col;
    for (int r = col + 1; r < n; r++)
      if (fabs(m[r][col]) > fabs(m[pivot][col])) pivot = r;
    if (fabs(m[pivot][col]) < 1e-9) return false;
    for (int k = col; k <= n; k++) { double t = m[col][k]; m[col][k] = m[pivot][k]; m[pivot][k] = t; }
    for (int r = col + 1; r < n; r++) {
      double factor = m[r][col] / m[col][col];
      for (int k = col; k <= n; k++) m[r][k] -= factor * m[col][k];
    }
  }
  for (int r = n - 1; r >= 0; r--) {
    double rest = m[r][n];
    for (int k = r + 1; k < n; k++) rest -= m[r][k] * x[k];
    x[r] = rest / m[r][r];
  }
  return true;
}
#else
int main(void) {
  double m[4][5] = {{0, 2, 1, -3, 4}, {5, -1, 2, 1, 7}, {1, 1, -8, 2, 3}, {2, 9, 1, 1, -6}}, flat[2][5] = {{1, 2, 3}, {2, 4, 5}}, x[4];
  printf("%d ", subject(flat, 2, x));
  printf("%d", subject(m, 4, x));
  for (int i = 0; i < 4; i++) printf(" %.4f", x[i]);
  return 0;
}
#endif
