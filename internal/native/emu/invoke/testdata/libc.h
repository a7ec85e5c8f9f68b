// The C library's headers, or what the fixtures need of them where there is no SDK.
#include <stdarg.h>
#include <stddef.h>
#ifndef __APPLE__
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#else
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned uint32_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;
int printf(const char *, ...), snprintf(char *, size_t, const char *, ...), sprintf(char *, const char *, ...);
int vsnprintf(char *, size_t, const char *, va_list), fputs(const char *, void *), puts(const char *);
int strcmp(const char *, const char *), strncmp(const char *, const char *, size_t), memcmp(const void *, const void *, size_t);
int isalpha(int), isdigit(int), isspace(int), ispunct(int), toupper(int), tolower(int), atoi(const char *), *__error(void);
char *strcpy(char *, const char *), *strncpy(char *, const char *, size_t), *strcat(char *, const char *), *strdup(const char *);
char *strchr(const char *, int), *strrchr(const char *, int), *strstr(const char *, const char *), *strtok(char *, const char *);
size_t strlen(const char *), strspn(const char *, const char *), strcspn(const char *, const char *);
void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), free(void *), exit(int), abort(void);
void *memmove(void *, const void *, size_t), *memset(void *, int, size_t), *memchr(const void *, int, size_t);
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *)), *fopen(const char *, const char *);
long strtol(const char *, char **, int);
long long strtoll(const char *, char **, int);
double strtod(const char *, char **), sqrt(double), pow(double, double), fmod(double, double), floor(double), frexp(double, int *);
float sqrtf(float);
extern void *__stdoutp;
#define stdout __stdoutp
#define errno (*__error())
#endif
