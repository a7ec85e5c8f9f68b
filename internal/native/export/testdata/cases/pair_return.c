#include <stdio.h>
#include <string.h>

struct slice { const char *start; size_t length; };

struct slice subject(struct slice path);

#ifndef DRIVER
struct slice subject(struct slice path) {
  while (path.length > 1 && path.start[path.length - 1] == '/') path.length--;
  size_t begin = path.length;
  while (begin > 0 && path.start[begin - 1] != '/') begin--;
  if (begin == path.length) return (struct slice){".", 1};
  struct slice name = {path.start + begin, path.length - begin};
  for (size_t i = name.length - 1; i > 0; i--)
    if (name.start[i] == '.') { name.length = i; break; }
  return name;
}
#else
int main(void) {
  const char *in[] = {"/usr/lib/libz.so.1", "dir/sub//", ".profile", "/", "", "a.b"};
  for (int i = 0; i < 6; i++) {
    struct slice s = subject((struct slice){in[i], strlen(in[i])});
    printf("%.*s\n", (int)s.length, s.start);
  }
  return 0;
}
#endif
