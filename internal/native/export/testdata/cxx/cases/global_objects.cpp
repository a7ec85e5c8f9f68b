#include <cstdio>

struct Service {
  const char *name;
  int uses = 0;
  Service(const char *n) : name(n) { printf("start %s\n", name); }
  ~Service() { printf("stop %s after %d\n", name, uses); }
};

static Service logger("logger"), store("store");
static int table[16];

__attribute__((constructor)) static void prepare() {
  for (int i = 0; i < 16; i++) table[i] = i * i + logger.uses;
}

extern "C" long subject(int n) {
  (n % 2 ? logger : store).uses++;
  return table[n + 3];
}
