#include <stdio.h>

int subject(char *out, const char *in);

#ifndef DRIVER
int subject(char *out, const char *in) {
  char *p = out;
  while (*in) {
    char c = *in++;
    if (c == '\\') {
      switch (c = *in++) {
      case 'a': c = '\a'; break;
      case 'b': c = '\b'; break;
      case 'f': c = '\f'; break;
      case 'n': c = '\n'; break;
      case 'r': c = '\r'; break;
      case 't': c = '\t'; break;
      case '\\': case '"': case '\'': break;
      case '\n': continue;
      case '0': case '1': case '2': case '3':
        c -= '0';
        for (int i = 0; i < 2 && *in >= '0' && *in <= '7'; i++) c = c * 8 + *in++ - '0';
        break;
      default: return -1;
      }
    }
    *p++ = c;
  }
  return p - out;
}
#else
int main(void) {
  const char *in[] = {"a\\tb\\n", "\\a\\b\\f\\r\\\\\\\"", "\\101\\3778\\0", "x\\\ny", "\\q", "end\\"};
  for (int i = 0; i < 6; i++) {
    char out[16];
    int n = subject(out, in[i]);
    printf("%d ", n);
    for (int j = 0; j < n; j++) printf("%02x", out[j] & 255);
    puts("");
  }
  return 0;
}
#endif
