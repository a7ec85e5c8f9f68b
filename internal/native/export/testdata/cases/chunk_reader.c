#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct wave { uint16_t channels, bits; uint32_t rate, frames; };

const char *subject(const uint8_t *file, size_t n, struct wave *w);

#ifndef DRIVER
static uint32_t little32(const uint8_t *p) { return p[0] | p[1] << 8 | p[2] << 16 | (uint32_t)p[3] << 24; }

const char *subject(const uint8_t *file, size_t n, struct wave *w) {
  if (n < 12 || memcmp(file, "RIFF", 4) || memcmp(file + 8, "WAVE", 4)) return "not a wave file";
  w->channels = 0;
  for (size_t at = 12; at + 8 <= n;) {
    const uint8_t *body = file + at + 8;
    uint32_t size = little32(body - 4);
    if (size > n - at - 8) return "truncated chunk";
    if (memcmp(file + at, "fmt ", 4) == 0 && size >= 16) {
      w->channels = body[2] | body[3] << 8;
      w->rate = little32(body + 4);
      w->bits = body[14] | body[15] << 8;
    } else if (memcmp(file + at, "data", 4) == 0) {
      if (!w->channels || w->bits < 8) return "data before format";
      w->frames = size / (w->channels * (w->bits / 8));
      return NULL;
    }
    at += 8 + size + (size & 1);
  }
  return "no data";
}
#else
int main(void) {
  const uint8_t file[] = "RIFF\0\0\0\0WAVEnote\1\0\0\0x\0fmt \20\0\0\0\1\0\2\0\x44\xac\0\0\0\0\0\0\4\0\20\0data\10\0\0\0--------";
  for (size_t n = 2; n < sizeof file; n += 10) {
    struct wave w = {0};
    const char *error = subject(file, n, &w);
    printf("%s %u %u %u %u\n", error ? error : "ok", w.channels, w.bits, w.rate, w.frames);
  }
  return 0;
}
#endif
