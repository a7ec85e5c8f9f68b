#include "libc.h"

uint32_t checksum(const char *text) {
    uint32_t hash = 2166136261u;
    while (*text)
        hash = (hash ^ (uint8_t)*text++) * 16777619;
    return hash;
}

// More arguments of both kinds than any convention has registers for.
double weigh(int a, double b, int64_t c, float d, int e, int f, int g, int h, int i, int j, signed char k, short l, int m,
             double n, double o, double p, double q, double r, double s, float t, double u) {
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j + 11 * k + 12 * l + 13 * m +
           14 * n + 15 * o + 16 * p + 17 * q + 18 * r + 19 * s + 20 * t + 21 * u;
}

void toggle(uint8_t *data, const char *key, int size) {
    for (int i = 0; i < size; i++)
        data[i] ^= key[i % strlen(key)];
}

char secret[] = "\x29\x3f\x39\x28\x3f\x2e";
char *reveal(void) {
    for (char *c = secret; *c; c++)
        *c ^= 0x5a;
    return secret;
}

int prepared;
__attribute__((constructor)) static void prepare(void) { prepared = atoi("9"); }
int getPrepared(void) { return prepared; }

void spin(volatile int *flag) { while (!*flag) {} }
__attribute__((noinline)) int peek(volatile int *p) { return *p; }
int peekTwice(int *p) { return peek(p) + peek(p + 1); }
int quotient(int a, int b) { return a / b; }
int descend(volatile int depth) { return descend(depth + 1) ^ depth; }
void scribble(void) { *(volatile char *)"constant" = 0; }
void *openFile(void) { return fopen("data", "r"); }
void leave(void) { puts("bye"); exit(3); }
void freeTwice(void) { void *volatile p = malloc(1); free(p); free(p); }
void wipe(void *p, size_t size) { memset(p, 1, size); }

int main(void) { return 0; }
