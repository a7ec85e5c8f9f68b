#include "sample.h"

int compress2(char *, unsigned long *, const char *, unsigned long, int);
int uncompress(char *, unsigned long *, const char *, unsigned long);
unsigned long crc32(unsigned long, const char *, unsigned), adler32(unsigned long, const char *, unsigned);

int main(void) {
  fill_sample();
  for (int level = 0; level < 10; level += 3) {
    unsigned long size = ROOM, back = PLAIN;
    int status = compress2(packed, &size, plain, PLAIN, level);
    printf("%d %lu %lx", status, size, crc32(0, packed, size));
    status = uncompress(unpacked, &back, packed, size);
    printf(" %d %lx", status, adler32(1, unpacked, back));
    printf(" %d\n", uncompress(unpacked, &back, packed, size / 2));
  }
}
