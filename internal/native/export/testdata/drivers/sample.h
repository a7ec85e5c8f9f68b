/* Text with repeats near and far, so that every match length and distance occurs. */
#include <stdio.h>
#include <string.h>

enum { PLAIN = 150000, ROOM = 170000 };
static char plain[PLAIN], packed[ROOM], unpacked[PLAIN];

static void fill_sample(void) {
  unsigned long long state = 88172645463325252ULL;
  for (int at = 0; at < PLAIN;) {
    state ^= state << 13, state ^= state >> 7, state ^= state << 17;
    int length = state % 40, back = 1 + (state >> 20) % 30000;
    if (state >> 62 == 0 || back > at) plain[at++] = ' ' + (state >> 40) % 60;
    else for (; length-- && at < PLAIN; at++) plain[at] = plain[at - back];
  }
}

static unsigned digest(const char *data, int size) {
  unsigned h = 5381;
  while (size-- > 0) h = h * 33 ^ (unsigned char)*data++;
  return h;
}
