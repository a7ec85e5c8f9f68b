package export_test

import (
	"testing"

	"rea/internal/fixture"
)

// TestHabitsOfRealProgramsSurvive has one small case for each way in which a rebuilt program has gone wrong.
func TestHabitsOfRealProgramsSurvive(t *testing.T) {
	shared := []string{"-O2", "-shared", "-fPIC", "-s"}
	program := []string{"-O2", "-rdynamic", "-s", fixture.Write(t, "main.c", "int main(void) { return 0; }\n")}
	for _, c := range []struct {
		name  string
		build []string
		code  string
	}{
		{"long_double_to_variadic", shared, `#include <stdio.h>
			#include <stdlib.h>
			char text[64], *one = "%.3Lf", *two = "%d %*.*Lf";
			APART int loop(long double x, int n) {
				int length = 0;
				for (int i = 0; i < n; i++) length += sprintf(text + length, one, x) + puts(text);
				return length;
			}
			APART int late(long double x, int n) {
				int i = 1;
				while (snprintf(text, sizeof text, two, n, 2, i, x) > 0 && x < 9 && i < n) i++;
				return puts(text);
			}
			long subject(int n) { return loop(n / 4.0L, n) + late(n / 8.0L, n); }`},
		{"long_double_from_a_callback", shared, `#include <stdlib.h>
			__attribute__((noipa)) static _Bool convert(char *text, long double *to, int *status, long double (*f)(const char *, char **)) {
				char *end;
				long double x = f(text, &end);
				_Bool fine = end != text && (x != 0 ? *status != 34 : 1);
				*to = x;
				return fine;
			}
			long subject(int n) { long double x; return convert("2.5", &x, &n, strtold) + (long)(x * n * 10); }`},
		{"list_that_starts_like_a_format", shared, `#include <stdarg.h>
			#include <string.h>
			__attribute__((noipa)) static long total(const char *text, ...) {
				va_list rest;
				va_start(rest, text);
				long length = 0;
				for (; text; text = va_arg(rest, const char *)) length = 10 * length + strlen(text);
				return length;
			}
			long subject(int n) { return total("%", n > 2 ? "016" : "08", "lx", NULL) + 1; }`},
		{"wide_text_and_its_rest", shared, `#include <uchar.h>
			__attribute__((noipa)) static long sum(const char32_t *from, const char32_t *rest) {
				long total = *from;
				while (*rest) total = 3 * total + *++from + *rest++;
				return total;
			}
			long subject(int n) { const char32_t *word = U"kinds"; return n + sum(word, word + 1); }`},
		{"constructor_in_a_table", shared, `#include <stdlib.h>
			struct list { long kind; void *first, *last; };
			void *(*allocate)(size_t) = malloc;
			static struct list *create(void) { struct list *l = allocate(sizeof *l); l->kind = 5; l->first = l->last = 0; return l; }
			struct list *(*makers[])(void) = {create};
			long subject(int n) { return makers[0]()->kind + n; }`},
		{"parameter_restored_on_one_path", shared, `
			static long pad(long width) { return width > 3; }
			static long put(long width, int letter) { return width * 1000 + letter; }
			struct writer { long width; long (*pad)(long), (*put)(long, int); char fresh; } out = {2, pad, put};
			__attribute__((noipa)) static long write(struct writer *w, int letter) {
				if (w->fresh && w->pad(w->width)) return -1;
				w->fresh = letter & 1;
				return w->put(w->width, letter);
			}
			long subject(int n) { return write(&out, n + 64) + 1; }`},
		{"large_options_by_value", shared, `
			struct options { long level, table[150], width; };
			__attribute__((noipa)) static long pick(const long *table, int n) { return table[140 + n]; }
			__attribute__((noipa)) static long indexed(int n, struct options o) { return pick(o.table, n); }
			__attribute__((noipa)) static long last(int n, struct options o) { return o.level + n * o.width; }
			__attribute__((noipa)) static long relay(int n, struct options o) { return last(n + 1, o) + indexed(n, o); }
			long subject(int n) {
				struct options o = {n, {0}, 70};
				o.table[140 + n] = 9000;
				return relay(n, o) + 1;
			}`},
		{"clone_of_a_float", shared, `#include <stdlib.h>
			struct box { long kind; double held; };
			static struct box *clone(struct box *b) { struct box *c = malloc(sizeof *c); c->kind = 1; c->held = b->held; return c; }
			static struct box *wrap(double x) { struct box *b = malloc(sizeof *b); b->held = 2 * x; return b; }
			static struct box *(*volatile make)(double) = wrap;
			static struct box *half(int n) { return make(n / 2.0); }
			struct box *(*copiers[])(struct box *) = {clone}, *(*builtins[])(int) = {half};
			long subject(int n) { return copiers[0](builtins[0](n))->held * 10 + make(n)->held; }`},
		{"choice_by_the_cpu", shared, `#include <cpuid.h>
			#include <immintrin.h>
			__attribute__((target("avx512f"), noipa)) static long wide(int n) { return _mm512_reduce_add_epi32(_mm512_set1_epi32(n)); }
			__attribute__((target("xsave"))) long subject(int n) {
				unsigned a, b, c, d;
				__cpuid_count(7, 0, a, b, c, d);
				return (_xgetbv(0) & 0xe0) == 0xe0 && b & bit_AVX512F ? wide(n) : 16 * n;
			}`},
		{"wide_format", shared, `#include <wchar.h>
			long subject(int n) { wchar_t text[40]; return swprintf(text, 40, L"%d\u2192%ls %.1f", 100 * n, L"units", n / 2.0) + text[0]; }`},
		{"narrow_payload_on_one_path", shared, `
			__asm__(".text; .hidden look_up; look_up: xor %eax, %eax; test $1, %dil; jz 1f; lea 40(%rdi), %edx; inc %eax; 1: ret");
			long subject(int n) {
				unsigned present, value;
				__asm__("call look_up" : "=a"(present), "=d"(value) : "D"(n) : "cc");
				return present ? value + 1 : 7;
			}`},
		{"ifunc", shared, `
			static long plain(long a, long b) { return a * b + 1; }
			static void *pick(void) { return plain; }
			static long product(long, long) __attribute__((ifunc("pick")));
			long (*kept)(long, long) = product;
			long subject(int n) { return product(n, 7) + kept(n, 100); }`},
		{"window_on_a_literal", shared, `
			struct window { const char *next, *name, *base; };
			__attribute__((noipa)) static const char *name(void) { return "the string after it"; }
			__attribute__((noipa)) static void clear(struct window *w) { w->base = " "; w->next = w->base + 2; }
			long subject(int n) { struct window w; w.name = name(); clear(&w); return (w.next - w.base) * n; }`},
		{"format_names_an_untouched_register", shared, `#include <stdarg.h>
			#include <stdio.h>
			__attribute__((noipa)) static int say(const char *format, ...) {
				va_list rest;
				va_start(rest, format);
				return vprintf(format, rest);
			}
			__attribute__((noipa)) static int join(char *folder, int n, void *unused, char *path) {
				return say("%.*s%s\n", n, folder, path) + 1;
			}
			long subject(int n) { return join("folder/", n, 0, "path"); }`},
		{"string_as_token", shared, `
			static const char end_of_list[] = "the end of the list";
			__attribute__((noipa)) static long count(const char *item) { return item == end_of_list ? -1 : item[0]; }
			long subject(int n) { return count(end_of_list) * n + count("another item"); }`},
		{"array_that_ends_at_stdout", program, `#include <stdio.h>
			__attribute__((aligned(64))) long table[16] = {1, 2, 3, 4};
			__attribute__((noipa)) static long twice(long x) { return 2 * x; }
			long subject(int n) {
				long sum = fflush(stdout);
				for (long *p = table; p != table + 16; p++) sum += twice(*p + n);
				return sum;
			}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			targets[0].roundTrip(t, numberCase(t, c.name+".c", c.code), c.build...)
		})
	}
}
