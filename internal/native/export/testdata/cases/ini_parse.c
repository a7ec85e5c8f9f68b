#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef void (*ini_handler)(void *user, const char *section, const char *key, const char *value);

int subject(char *text, ini_handler handler, void *user);

#ifndef DRIVER
static char *trim(char *s) {
  while (isspace((unsigned char)*s)) s++;
  char *end = s + strlen(s);
  while (end > s && isspace((unsigned char)end[-1])) *--end = 0;
  return s;
}

int subject(char *text, ini_handler handler, void *user) {
  const char *section = "";
  int number = 0;
  for (char *next; text; text = next) {
    if ((next = strchr(text, '\n'))) *next++ = 0;
    number++;
    char *line = trim(text), *mark;
    if (!*line || *line == ';' || *line == '#') continue;
    if (*line == '[') {
      if (!(mark = strchr(line, ']'))) return number;
      *mark = 0;
      section = line + 1;
    } else if ((mark = strchr(line, '='))) {
      *mark = 0;
      handler(user, section, trim(line), trim(mark + 1));
    } else return number;
  }
  return 0;
}
#else
static void show(void *user, const char *section, const char *key, const char *value) {
  printf("%d %s.%s=<%s>\n", ++*(int *)user, section, key, value);
}

int main(void) {
  char good[] = "a=1\n; note\n[net]\n  host = example  \n\n#x\nport=\n", bad[] = "[s]\nk=v\n[broken\n";
  int count = 0;
  printf("%d\n", subject(good, show, &count));
  printf("%d\n", subject(bad, show, &count));
  return 0;
}
#endif
