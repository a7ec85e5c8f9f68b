#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct token { uint16_t distance; uint8_t length, literal; };

int subject(const uint8_t *in, int n, struct token *out);

#ifndef DRIVER
int subject(const uint8_t *in, int n, struct token *out) {
  int count = 0;
  for (int pos = 0; pos < n;) {
    int best = 0, distance = 0;
    for (int from = pos > 32 ? pos - 32 : 0; from < pos; from++) {
      int length = 0;
      while (length < 15 && pos + length < n - 1 && in[from + length] == in[pos + length]) length++;
      if (length > best) { best = length; distance = pos - from; }
    }
    out[count].distance = distance;
    out[count].length = best;
    out[count++].literal = in[pos + best];
    pos += best + 1;
  }
  return count;
}
#else
int main(void) {
  const char *text = "abracadabra abracadabra, aaaaaaaaaaaaaaaaaaaaaaaa cadabra!";
  struct token t[64];
  int n = subject((const uint8_t *)text, strlen(text), t);
  for (int i = 0; i < n; i++) printf("(%d,%d,%c)", t[i].distance, t[i].length, t[i].literal);
  return 0;
}
#endif
