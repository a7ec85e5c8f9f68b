#include <stdint.h>
#include <stdio.h>

int subject(uint8_t *target, int target_stride, int x, int y, const uint8_t *source, int source_stride,
            int16_t width, int8_t height, uint8_t transparent, float gain, int64_t *total);

#ifndef DRIVER
int subject(uint8_t *target, int target_stride, int x, int y, const uint8_t *source, int source_stride,
            int16_t width, int8_t height, uint8_t transparent, float gain, int64_t *total) {
  int drawn = 0;
  for (int row = y < 0 ? -y : 0; row < height; row++)
    for (int column = x < 0 ? -x : 0; column < width && x + column < target_stride; column++) {
      uint8_t pixel = source[row * source_stride + column];
      if (pixel == transparent) continue;
      target[(y + row) * target_stride + x + column] = pixel * gain;
      *total += pixel;
      drawn++;
    }
  return drawn;
}
#else
int main(void) {
  uint8_t screen[64] = {0}, sprite[20];
  int64_t total = 0xfffffff0;
  for (int i = 0; i < 20; i++) sprite[i] = i % 6 * 40;
  for (int i = -2; i < 5; i += 3) printf("%d ", subject(screen, 8, i + 1, i, sprite, 5, 5, 4, 200, 0.75f, &total));
  for (int i = 0; i < 64; i++) printf("%02x", screen[i]);
  printf(" %lld\n", (long long)total);
  return 0;
}
#endif
