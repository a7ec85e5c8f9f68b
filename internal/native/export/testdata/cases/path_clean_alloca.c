#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int subject(const char *directory, const char *name, char *out);

#ifndef DRIVER
int subject(const char *directory, const char *name, char *out) {
  size_t n = strlen(directory) + strlen(name) + 2;
  char *joined = alloca(n), **parts = alloca(n * sizeof *parts);
  int depth = 0;
  snprintf(joined, n, "%s/%s", directory, name);
  for (char *part = strtok(joined, "/"); part; part = strtok(NULL, "/")) {
    if (strcmp(part, "..") == 0) depth -= depth > 0;
    else if (strcmp(part, ".") != 0) parts[depth++] = part;
  }
  strcpy(out, depth ? "" : "/");
  for (int i = 0; i < depth; i++) strcat(strcat(out, "/"), parts[i]);
  return depth;
}
#else
int main(void) {
  const char *in[] = {"a/./b", "../../..", "../share//doc/", ""};
  for (int i = 0; i < 4; i++) {
    char out[64];
    int depth = subject("/usr/lib", in[i], out);
    printf("%d %s\n", depth, out);
  }
  return 0;
}
#endif
