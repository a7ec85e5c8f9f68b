#include <stdio.h>

struct vector { double x, y; };

struct vector subject(const struct vector *corners, int n, struct vector fallback);

#ifndef DRIVER
struct vector subject(const struct vector *corners, int n, struct vector fallback) {
  struct vector centre = {0, 0};
  double area = 0;
  for (int i = 0, j = n - 1; i < n; j = i++) {
    double cross = corners[j].x * corners[i].y - corners[i].x * corners[j].y;
    area += cross;
    centre.x += (corners[i].x + corners[j].x) * cross;
    centre.y += (corners[i].y + corners[j].y) * cross;
  }
  if (area == 0) return fallback;
  centre.x /= 3 * area;
  centre.y /= 3 * area;
  return centre;
}
#else
int main(void) {
  struct vector p[] = {{0, 0}, {4, 1}, {5, 3.5}, {2, 6}, {-1, 2}};
  for (int n = 1; n <= 5; n++) {
    struct vector c = subject(p, n, (struct vector){-1, n});
    printf("%.4f %.4f\n", c.x, c.y);
  }
  return 0;
}
#endif
