#include "sample.h"

int BZ2_bzBuffToBuffCompress(char *, unsigned *, char *, unsigned, int, int, int);
int BZ2_bzBuffToBuffDecompress(char *, unsigned *, char *, unsigned, int, int);

int main(void) {
  fill_sample();
  for (int block = 1; block <= 3; block++) {
    unsigned size = ROOM, back = PLAIN;
    int status = BZ2_bzBuffToBuffCompress(packed, &size, plain, PLAIN, block, 0, block == 2 ? 1 : 30);
    printf("%d %u %x", status, size, digest(packed, size));
    status = BZ2_bzBuffToBuffDecompress(unpacked, &back, packed, size, block & 1, 0);
    printf(" %d %x", status, digest(unpacked, back));
    packed[size / 3] ^= 1;
    printf(" %d\n", BZ2_bzBuffToBuffDecompress(unpacked, &back, packed, size, 0, 0));
  }
}
