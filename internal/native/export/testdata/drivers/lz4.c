#include "sample.h"

int LZ4_compress_fast(const char *, char *, int, int, int), LZ4_compress_HC(const char *, char *, int, int, int);
int LZ4_decompress_safe(const char *, char *, int, int);

int main(void) {
  fill_sample();
  for (int level = 1; level <= 12; level++) {
    int size = (level < 3 ? LZ4_compress_fast : LZ4_compress_HC)(plain, packed, PLAIN, ROOM, level);
    int back = LZ4_decompress_safe(packed, unpacked, size, PLAIN);
    printf("%d %x %d %x", size, digest(packed, size), back, digest(unpacked, back));
    printf(" %d\n", LZ4_decompress_safe(packed, unpacked, size - level, PLAIN));
  }
}
