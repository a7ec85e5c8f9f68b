#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

void subject(uint8_t *out, const uint8_t *in, int width, int height);

#ifndef DRIVER
void subject(uint8_t *out, const uint8_t *in, int width, int height) {
  for (int y = 1; y < height - 1; y++) {
    const uint8_t *above = in + (y - 1) * width, *row = above + width, *below = row + width;
    for (int x = 1; x < width - 1; x++) {
      int gx = above[x + 1] + 2 * row[x + 1] + below[x + 1] - above[x - 1] - 2 * row[x - 1] - below[x - 1];
      int gy = below[x - 1] + 2 * below[x] + below[x + 1] - above[x - 1] - 2 * above[x] - above[x + 1];
      int edge = abs(gx) + abs(gy);
      out[y * width + x] = edge > 255 ? 255 : edge;
    }
  }
}
#else
int main(void) {
  uint8_t in[45 * 4], out[45 * 4] = {0};
  for (int i = 0; i < 180; i++) in[i] = i * i / 40 + i % 7;
  subject(out, in, 45, 4);
  for (int i = 0; i < 180; i++) printf("%02x", out[i]);
  return 0;
}
#endif
