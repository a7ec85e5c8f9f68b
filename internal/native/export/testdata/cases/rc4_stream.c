#include <stdint.h>
#include <stdio.h>
#include <string.h>

void subject(uint8_t *data, size_t n, const char *key);

#ifndef DRIVER
void subject(uint8_t *data, size_t n, const char *key) {
  uint8_t s[256], i = 0, j = 0;
  size_t length = strlen(key);
  for (int k = 0; k < 256; k++) s[k] = k;
  for (int k = 0; k < 256; k++) {
    uint8_t t = s[k];
    j += t + key[k % length];
    s[k] = s[j];
    s[j] = t;
  }
  for (j = 0; n--; data++) {
    uint8_t t = s[++i];
    j += t;
    s[i] = s[j];
    s[j] = t;
    *data ^= s[(uint8_t)(s[i] + t)];
  }
}
#else
int main(void) {
  uint8_t text[] = "Attack at dawn";
  subject(text, 14, "Secret");
  for (int i = 0; i < 14; i++) printf("%02x", text[i]);
  subject(text, 14, "Secret");
  puts((char *)text);
  return 0;
}
#endif
