#include <stdint.h>
#include <stdio.h>

int subject(const uint8_t *code, int32_t *r, int fuel);

#ifndef DRIVER
int subject(const uint8_t *code, int32_t *r, int fuel) {
  for (int pc = 0; fuel-- > 0; pc += 2) {
    int32_t *a = &r[code[pc] & 3], b = r[code[pc + 1] & 3];
    int8_t immediate = code[pc + 1];
    switch (code[pc] >> 4) {
    case 0: return pc;
    case 1: *a = immediate; break;
    case 2: *a = b; break;
    case 3: *a += b; break;
    case 4: *a -= b; break;
    case 5: *a = (uint32_t)*a * b; break;
    case 6: if (!b) return -2; *a %= b; break;
    case 7: *a >>= immediate & 31; break;
    case 8: --*a; /* fall through */
    case 9: if (*a) pc += immediate; break;
    default: return -3;
    }
  }
  return -1;
}
#else
int main(void) {
  const uint8_t code[] = {0x10, 1, 0x11, 9, 0x50, 1, 0x32, 0, 0x81, 0xfa, 0x23, 0, 0x43, 2, 0x73, 3, 0x11, 97, 0x62, 1, 0, 0, 0xf0, 0};
  for (int fuel = 3; fuel < 50; fuel += 11) {
    int32_t r[4] = {0}, stop = subject(code, r, fuel);
    printf("%d %d %d %d %d\n", stop, r[0], r[1], r[2], r[3]);
  }
  printf("%d\n", subject(code + 22, (int32_t[4]){0}, 1));
  return 0;
}
#endif
