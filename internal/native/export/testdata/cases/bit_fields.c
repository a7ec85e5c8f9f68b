#include <stdint.h>
#include <stdio.h>

struct instruction { uint32_t opcode : 7, target : 5, source : 5; int32_t immediate : 12; uint32_t load : 1, branch : 1, valid : 1; };

int subject(uint32_t word, struct instruction *out);

#ifndef DRIVER
int subject(uint32_t word, struct instruction *out) {
  out->opcode = word;
  out->target = word >> 7;
  out->source = word >> 15;
  out->immediate = (int32_t)word >> 20;
  out->load = out->opcode == 0x03;
  out->branch = out->opcode == 0x67;
  out->valid = out->load || out->branch || out->opcode == 0x13;
  if (!out->valid) return 0;
  if (out->branch) out->immediate &= ~1;
  if (out->target == out->source) out->source++;
  return out->immediate * 2 + out->target;
}
#else
int main(void) {
  uint32_t in[] = {0xff010113, 0x00812083, 0x80108067, 0x12345678, 0x7fff8f93};
  for (int i = 0; i < 5; i++) {
    struct instruction x = {0};
    int r = subject(in[i], &x);
    printf("%d %d %d %d %d %d%d%d\n", r, x.opcode, x.target, x.source, x.immediate, x.load, x.branch, x.valid);
  }
  return 0;
}
#endif
