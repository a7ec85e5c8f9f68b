#include <stdint.h>
#include <stdio.h>

int subject(uint8_t *out, const char *in);

#ifndef DRIVER
int subject(uint8_t *out, const char *in) {
  uint32_t bits = 0;
  int held = 0, n = 0;
  for (; *in && *in != '='; in++) {
    int c = *in, v;
    if (c >= 'A' && c <= 'Z') v = c - 'A';
    else if (c >= 'a' && c <= 'z') v = c - 'a' + 26;
    else if (c >= '0' && c <= '9') v = c - '0' + 52;
    else if (c == '+' || c == '-') v = 62;
    else if (c == '/' || c == '_') v = 63;
    else if (c == '\n' || c == '\r' || c == ' ' || c == '\t') continue;
    else return -1;
    bits = bits << 6 | v;
    if ((held += 6) >= 8) { held -= 8; out[n++] = bits >> held; }
  }
  return n;
}
#else
int main(void) {
  const char *in[] = {"aGVsbG8=", "AAEC\n/+7_-w==", "bad!", "", "MTIz NDU2"};
  for (int i = 0; i < 5; i++) {
    uint8_t out[16];
    int n = subject(out, in[i]);
    printf("%d ", n);
    for (int j = 0; j < n; j++) printf("%02x", out[j]);
    puts("");
  }
  return 0;
}
#endif
