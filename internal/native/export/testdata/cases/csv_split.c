#include <stdbool.h>
#include <stdio.h>

int subject(char *line, char **fields, int most);

#ifndef DRIVER
int subject(char *line, char **fields, int most) {
  int count = 0;
  char *in = line, *out = line;
  while (count < most) {
    bool quoted = *in == '"';
    fields[count++] = out;
    if (quoted) in++;
    for (; *in; in++) {
      if (quoted && *in == '"') {
        if (in[1] != '"') { quoted = false; continue; }
        in++;
      } else if (!quoted && *in == ',') break;
      *out++ = *in;
    }
    if (quoted) return -1;
    char last = *in++;
    *out++ = 0;
    if (!last) break;
  }
  return count;
}
#else
int main(void) {
  char in[][32] = {"a,b,c", "\"x,y\",,\"say \"\"hi\"\"\"", "", "\"open", "1,2,3,4,5,6"};
  for (int i = 0; i < 5; i++) {
    char *f[4];
    int n = subject(in[i], f, 4);
    printf("%d", n);
    for (int j = 0; j < n; j++) printf(" <%s>", f[j]);
    puts("");
  }
  return 0;
}
#endif
