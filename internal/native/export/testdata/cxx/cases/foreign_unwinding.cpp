// Exceptions that leave the C library and the end of a catch block.
#include <cstdio>
#include <pthread.h>

struct Tally {
  long *total;
  ~Tally() { *total += 100; }
};

struct Grudge {
  int size;
  ~Grudge() noexcept(false) {
    if (size > 3) throw long(size);
  }
};

static void *work(void *total) {
  Tally tally{static_cast<long *>(total)};
  pthread_exit(nullptr);
}

__attribute__((noinline)) static void offend(int n) {
  if (n) throw Grudge{n};
}

extern "C" long subject(int n) {
  long total = 0;
  pthread_t worker;
  pthread_create(&worker, nullptr, work, &total);
  pthread_join(worker, nullptr);
  try {
    try {
      offend(n);
    } catch (Grudge &grudge) {
      total += grudge.size;
    }
  } catch (long size) {
    total -= 10 * size;
  }
  return total;
}
