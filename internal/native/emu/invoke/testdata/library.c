// Prints what the modelled library functions give, which is the same on every system.
#include "libc.h"

static void formats(void) {
    printf("%d|%5d|%-5d|%05d|%+d|% d|%.3d|%8.3d|%.0d|\n", -1, 42, 42, -42, 7, 7, 5, -5, 0);
    printf("%u %x %#X %#o %hhd %hu %lld %llx\n", -1, 255, 255, 8, 200, 70000, -0x7fffffffffffffffLL - 1, 0x123456789abcdefULL);
    printf("%s|%8s|%-8s|%.2s|%*s|%.*s|%c%%\n", "a", "right", "left", "cut", -4, "w", 1, "pq", 'z');
    printf("%f %.0f %#.0f %8.2f %08.2f %e %.2E %g %g %g %#g %G\n", 1.5, 2.25, 3.0, -3.14159, -3.14159, 12345.678, 0.00012, 100000.0, 1e6, 0.0001, 2.0, 1e-10);
    char small[6];
    int length = snprintf(small, sizeof small, "%d-%s", 1234, "long");
    printf("%d %s\n", length, small);
}

static void logged(const char *format, ...) {
    char line[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fputs(line, stdout);
}

static void strings(void) {
    char a[40], b[8];
    strcat(strcpy(a, "one,two"), ";;three");
    strncpy(b, "ab", sizeof b);
    printf("%d %d %s %s %s %d\n", (int)strlen(a), b[7], strchr(a, 't'), strrchr(a, 't'), strstr(a, "wo"), !strchr(a, 'q'));
    printf("%d %d %d %d\n", strcmp(a, b) > 0, strncmp(a, "onf", 2), memcmp(b, "ab\0z", 4) < 0, (int)((char *)memchr(a, ';', 20) - a));
    printf("%d %d\n", (int)strspn(a, "neo"), (int)strcspn(a, ";"));
    memmove(a + 1, a, 6);
    for (char *word = strtok(a, ",;"); word; word = strtok(0, ",;"))
        puts(word);
    int counts = 0;
    for (int c = -1; c < 128; c++)
        counts = (counts * 3 + !!isalpha(c) + 2 * !!isdigit(c) + 4 * !!isspace(c) + 8 * !!ispunct(c) + toupper(c) - tolower(c) + 32) % 1000003;
    printf("%d\n", counts);
}

static void numbers(void) {
    static const char *texts[] = {" -12x", "0x1fg", "077", "", "+", "99999999999999999999", "-9223372036854775808"};
    char *end;
    for (int i = 0; i < 7; i++) {
        errno = 0;
        long long v = strtoll(texts[i], &end, 0);
        int error = errno;
        printf("%lld %d %d\n", v, (int)(end - texts[i]), error);
    }
    printf("%ld %d\n", strtol("zz", 0, 36), atoi("  41 "));
#ifndef _WIN32 // MinGW brings its own, in x87 instructions that have no model
    int exponent;
    double fraction = frexp(strtod("-2.5e3x", &end), &exponent);
    printf("%g %d %s %.10g %g %g\n", fraction, exponent, end, pow(2, 0.5), fmod(7.5, 2), floor(-0.5));
#else
    puts("-0.610352 12 x 1.414213562 1.5 -1");
#endif
}

static int byLength(const void *a, const void *b) { return (int)strlen(*(char **)a) - (int)strlen(*(char **)b); }

static void heap(void) {
    char **words = calloc(2, sizeof *words), *key = "1234";
    words[0] = strdup("seven77");
    words[1] = strdup("xy");
    words = realloc(words, 40 * sizeof *words);
    words[2] = memset(malloc(5), 0, 5);
    words[3] = strdup("four");
    qsort(words, 4, sizeof *words, byLength);
    printf("%s,%s,%s,%s %s\n", words[0], words[1], words[2], words[3], *(char **)bsearch(&key, words, 4, sizeof *words, byLength));
    free(words[0]);
    free(words);
    char rows[3][4] = {"c", "a", "b"};
    qsort(rows, 3, 4, (int (*)(const void *, const void *))strcmp);
    printf("%s%s%s\n", rows[0], rows[1], rows[2]);
}

#ifdef _WIN32 // MinGW emulates thread-local data through calls into the system
#define __thread
#endif
__thread int seeded = 40, cleared;

int exercise(void) {
    formats();
    logged("%d %d %d %d %d %d %d %lld %g %g %g %g %g %g %g %g %g %s\n", 1, 2, 3, 4, 5, 6, 7, 1LL << 40, .1, .2, .3, .4, .5, .6, .7, .8, .9, "end");
    strings();
    numbers();
    heap();
    printf("%d\n", ++seeded + ++cleared);
    return 0;
}

int main(void) { return exercise(); }
