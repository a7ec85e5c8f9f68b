// Frames that grow, shrink and are aligned. The driver also prints whether the stack stayed small.
#include <alloca.h>
#include <stdint.h>
#include <stdio.h>

void fill(void *to, int size, int seed);
int offset_in(void *p, int unit);
long ten(long, long, long, long, long, long, long, long, long, long);
long subject(int which, int n);

#ifndef DRIVER
#define APART static __attribute__((noinline))

APART long both_ends(int n) {
  int *items = alloca(n * sizeof *items);
  fill(items, n * sizeof *items, 3);
  return items[0] % 1000 * 3 + items[n - 1] % 1000;
}

APART long in_nested_loops(int n) {
  char outer[n * 20];
  long sum = 0;
  fill(outer, n * 20, 1);
  for (int i = 1; i < 30; i++) {
    short middle[i + n];
    fill(middle, sizeof middle, i);
    for (int j = 1; j < 40; j++) {
      char inner[3000 + j];
      fill(inner, sizeof inner, j);
      sum += inner[i] + middle[j % i] % 5 + ten(outer[j % 20], 2, 3, 4, 5, 6, 7, 8, i, j);
    }
  }
  return sum;
}

APART long of_several_pages(int n) {
  char first[n * 1900], second[n * 70];
  long sum = 0;
  fill(first, sizeof first, 3);
  fill(second, sizeof second, 5);
  for (int i = 0; i < n * 1900; i += 77) sum += first[i] * second[i % (n * 70)];
  return sum;
}

APART long constant_in_a_loop(int n) {
  struct link { struct link *next; long value; } *head = 0;
  for (int i = 0; i < n * 3; i++) {
    struct link *added = alloca(sizeof *added);
    added->next = head;
    added->value = ten(i, 2, 3, 4, 5, 6, 7, 8, 9, n);
    head = added;
  }
  long sum = 0;
  for (; head; head = head->next) sum = sum % 9973 * 3 + head->value;
  return sum;
}

APART long on_one_path(int n) {
  char *text = "abcdefghijk", *large = 0;
  if (n & 1) fill(text = alloca(n * 8), n * 8, n);
  if (n > 2) fill(large = alloca(6000), 6000, 2);
  return ten(text[0], 2, 3, 4, 5, 6, 7, text[2], text[1], n) + (large ? large[0] + large[5999] : 0);
}

APART long aligned(int n) {
  _Alignas(64) char line[128];
  _Alignas(32) int lanes[3];
  char plain[5];
  fill(plain, sizeof plain, n);
  fill(line, sizeof line, n);
  return offset_in(line, 64) + offset_in(lanes, 32) + line[n] + plain[1];
}

APART long aligned_and_variable(int n) {
  _Alignas(128) char line[n * 40];
  fill(line, sizeof line, n);
  return offset_in(line, 128) + line[0] + line[n * 40 - 1];
}

APART long large_and_fixed(int n) {
  char pages[200000];
  fill(pages, sizeof pages, n);
  return pages[n] + pages[100000] + pages[199999];
}

long subject(int which, int n) {
  static long (*const all[])(int) = {
      both_ends, in_nested_loops, of_several_pages, constant_in_a_loop,
      on_one_path, aligned, aligned_and_variable, large_and_fixed,
  };
  return all[which](n);
}
#else
static uintptr_t lowest;

void fill(void *to, int size, int seed) {
  if ((uintptr_t)&size < lowest) lowest = (uintptr_t)&size;
  for (int i = 0; i < size; i++) ((char *)to)[i] = i * seed + size;
}

int offset_in(void *p, int unit) { return (uintptr_t)p % unit; }

long ten(long a, long b, long c, long d, long e, long f, long g, long h, long i, long j) {
  return a + b + c + d + e + f + g * 3 + h * 5 + i * 7 + j * 11;
}

int main(void) {
  for (int which = 0; which < 8; which++)
    for (int n = 1; n < 8; n += 3) {
      volatile char shift[16 * n];
      shift[0] = 0;
      lowest = (uintptr_t)shift;
      long result = subject(which, n);
      printf("%d: %ld, %s\n", which, result, (uintptr_t)shift - lowest < 80000 ? "small" : "large");
    }
}
#endif
