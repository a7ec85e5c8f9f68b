#include <stdio.h>

size_t subject(char *text);

#ifndef DRIVER
size_t subject(char *text) {
  enum { CODE, SLASH, LINE, BLOCK, STAR, STRING, ESCAPE } state = CODE;
  char *out = text;
  for (const char *in = text; *in; in++) {
    char c = *in;
    switch (state) {
    case SLASH:
      if (c == '/' || c == '*') { out--; state = c == '/' ? LINE : BLOCK; continue; }
      /* fall through */
    case CODE: state = c == '/' ? SLASH : c == '"' ? STRING : CODE; break;
    case LINE: if (c != '\n') continue; state = CODE; break;
    case BLOCK: if (c == '*') state = STAR; continue;
    case STAR:
      if (c != '/') { state = c == '*' ? STAR : BLOCK; continue; }
      state = CODE;
      c = ' ';
      break;
    case STRING: state = c == '\\' ? ESCAPE : c == '"' ? CODE : STRING; break;
    case ESCAPE: state = STRING; break;
    }
    *out++ = c;
  }
  *out = 0;
  return out - text;
}
#else
int main(void) {
  char text[] = "a = b / c; // half\nputs(\"/* \\\" */\"); /* x * y **/ z/\"q\"";
  int n = subject(text);
  printf("%d %s\n", n, text);
  return 0;
}
#endif
