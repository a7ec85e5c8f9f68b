// Loops that compilers vectorise, for every element type. Each prints a hash of its output.
#include "libc.h"

enum { N = 77 };
static uint32_t state = 1;
static uint32_t next(void) { return (state = state * 1664525 + 1013904223) >> 8; }

static uint64_t output[4 * N];
static volatile int n = N;

__attribute__((noinline)) static void report(const char *name) {
    uint32_t hash = 0;
    for (size_t i = 0; i < sizeof output; i++) {
        volatile uint8_t *byte = (uint8_t *)output + i;
        hash = hash * 31 + *byte;
        *byte = 0;
    }
    printf("%s %x\n", name, hash);
}

#define INPUTS(T) \
    __attribute__((noinline)) static T *inputs_##T(void) { \
        static T both[8 * N]; \
        state = 1; \
        for (int i = 0; i < 4 * n; i++) \
            both[i] = (T)((int)(next() % 2001) - 1000), both[4 * N + i] = (T)(int)(next() % 120 + 1); \
        return both; \
    }

#define KERNEL(name, T, U, body) \
    __attribute__((noinline)) void name##_##T(U *restrict o, const T *restrict a, const T *restrict b, int n) { \
        U s = 0; \
        for (int i = 0; i < n; i++) { body; } \
        o[4 * n - 1] += s; \
    } \
    __attribute__((constructor)) static void test_##name##_##T(void) { \
        T *a = inputs_##T(); \
        name##_##T((U *)output, a, a + 4 * N, n); \
        report(#name " " #T); \
    }

#define ANY(T) \
    INPUTS(T) \
    KERNEL(arithmetic, T, T, o[i] = a[i] * b[i] - a[i + 1]) \
    KERNEL(clamp, T, T, o[i] = a[i] > b[i] ? b[i] : a[i] < 3 ? 3 : a[i]) \
    KERNEL(reverse, T, T, o[i] = a[n - i]) \
    KERNEL(split3, T, T, o[i] = a[3 * i] + a[3 * i + 1] - a[3 * i + 2]) \
    KERNEL(join4, T, T, o[4 * i] = a[i]; o[4 * i + 1] = b[i]; o[4 * i + 2] = a[i] + b[i]; o[4 * i + 3] = 1) \
    KERNEL(conditional, T, T, if (b[i] > 60) o[i] = a[i]) \
    KERNEL(gather, T, T, o[i] = a[(int)b[i]]) \
    KERNEL(count, T, int, s += a[i] < b[i]) \
    KERNEL(todouble, T, double, o[i] = b[i]) \
    KERNEL(saturate, T, uint8_t, o[i] = a[i] > 200 ? 200 : a[i] < 1 ? 1 : (int)a[i])

#define INTEGER(T) \
    ANY(T) \
    KERNEL(divide, T, T, o[i] = a[i] / 7 + a[i] % 10) \
    KERNEL(shift, T, T, o[i] = (a[i] >> (b[i] & 7)) ^ (b[i] << 3)) \
    KERNEL(average, T, T, o[i] = (a[i] + b[i] + 1) >> 1) \
    KERNEL(dot, T, uint64_t, s += a[i] * b[i]) \
    KERNEL(distance, T, uint32_t, s += __builtin_abs((int)a[i] - (int)b[i])) \
    KERNEL(greatest, T, T, s = a[i] > s ? a[i] : s) \
    KERNEL(bits, T, T, o[i] = __builtin_popcount(a[i]) + __builtin_clz(b[i]) + __builtin_bswap32(a[i]))

INTEGER(uint8_t)
INTEGER(int16_t)
INTEGER(uint32_t)
INTEGER(int64_t)
ANY(float)
ANY(double)
KERNEL(root, float, float, o[i] = __builtin_sqrtf(b[i]) + __builtin_fabsf(a[i]) * 0)

int main(void) { return 0; }
