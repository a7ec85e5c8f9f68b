#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct url { char scheme[8], host[32]; uint16_t port; const char *path; };

int subject(const char *text, struct url *u);

#ifndef DRIVER
int subject(const char *text, struct url *u) {
  const char *sep = strstr(text, "://");
  if (!sep || sep - text >= (int)sizeof u->scheme) return -1;
  memset(u, 0, sizeof *u);
  for (int i = 0; text + i < sep; i++) u->scheme[i] = tolower((unsigned char)text[i]);
  const char *host = sep + 3;
  size_t n = strcspn(host, ":/");
  if (n == 0 || n >= sizeof u->host) return -2;
  memcpy(u->host, host, n);
  u->port = strcmp(u->scheme, "https") == 0 ? 443 : 80;
  const char *rest = host + n;
  if (*rest == ':') {
    char *end;
    long port = strtol(rest + 1, &end, 10);
    if (end == rest + 1 || port < 1 || port > 65535) return -3;
    u->port = port;
    rest = end;
  }
  u->path = *rest ? rest : "/";
  return 0;
}
#else
int main(void) {
  const char *in[] = {"HTTPS://a.test/x?y", "http://b.test:8080", "ftp://:1", "plain", "ws://c:70000/", "http://d/e/f"};
  for (int i = 0; i < 6; i++) {
    struct url u;
    int r = subject(in[i], &u);
    if (r) printf("error %d\n", r);
    else printf("%s %s %u %s\n", u.scheme, u.host, u.port, u.path);
  }
  return 0;
}
#endif
