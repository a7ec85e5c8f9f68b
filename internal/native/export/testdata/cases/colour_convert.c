#include <stdint.h>
#include <stdio.h>

struct rgb { uint8_t r, g, b; };

struct rgb subject(float hue, float saturation, float value);

#ifndef DRIVER
struct rgb subject(float hue, float saturation, float value) {
  float sector = (hue - 360 * (int)(hue / 360)) / 60;
  if (sector < 0) sector += 6;
  int i = (int)sector;
  float f = sector - i, v = value * 255;
  uint8_t top = v, low = v * (1 - saturation);
  uint8_t falling = v * (1 - saturation * f), rising = v * (1 - saturation * (1 - f));
  switch (i) {
  case 0: return (struct rgb){top, rising, low};
  case 1: return (struct rgb){falling, top, low};
  case 2: return (struct rgb){low, top, rising};
  case 3: return (struct rgb){low, falling, top};
  case 4: return (struct rgb){rising, low, top};
  default: return (struct rgb){top, low, falling};
  }
}
#else
int main(void) {
  for (int hue = -75; hue < 450; hue += 45) {
    struct rgb c = subject(hue, 0.75f, 0.5f);
    printf("%02x%02x%02x ", c.r, c.g, c.b);
  }
  return 0;
}
#endif
