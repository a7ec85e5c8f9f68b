package export_test

import (
	"testing"

	"rea/internal/fixture"
)

// Each of these was wrong in a real program, with no mark.
func TestIdiomsOfRealPrograms(t *testing.T) {
	for name, code := range map[string]string{
		"pointer_that_wraps": `
APART long back(char *p) { return *(volatile unsigned long *)&p > 8 ? *p : 0; }
APART long count(char *p, unsigned long by) {
  unsigned long sum;
  return __builtin_add_overflow((unsigned long)p, by, &sum) ? -1 : *p + back((char *)sum);
}
long subject(int n) { return count("abcdef", n > 2 ? -2ul : n); }`,
		"parameter_in_array": `
APART long total(int *v) { long s = 0; for (volatile int i = 0; i < 5; i++) s = s * 10 + v[i]; return s; }
long (*volatile sum)(int *) = total;
long subject(int n) { int v[] = {9, 4, n, 1, 7}; return sum(v) + 1; }`,
		"end_of_literal": `
APART long span(const char *first, const char *last) { long s = 0; while (first != last) s += *first++; return s; }
long (*volatile measure)(const char *, const char *) = span;
long subject(int n) { const char *text = "a literal of some length"; return measure(text, text + 24) + n; }`,
		"unset_payload": `
struct slice { const char *text; long length; };
__attribute__((noipa)) static struct slice find(int n) {
  struct slice s;
  s.text = 0;
  if (n > 2) { putchar('.'); s.text = "found"; s.length = n; } else { putchar(','); __asm__("" : "=d"(s.length)); }
  return s;
}
long subject(int n) { struct slice s = find(n); return s.text ? s.length * 7 + *s.text : -1; }`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			targets[0].roundTrip(t, numberCase(t, "idiom.c", "int putchar(int);\n"+code), "-O2", "-s", "-shared", "-fPIC")
		})
	}
}

// A program has its own copy of a library's table, and the file holds only zeros there.
func TestACopiedObjectIsReadFromItsLibrary(t *testing.T) {
	library := fixture.GCC.Compile(t, "const long table[4] = {5, 6, 7, 8};", "-shared", "-fPIC")
	const main = `extern const long table[4]; const long *volatile third = &table[2]; int printf(const char *, ...);
int main(void) { return !printf("%ld %ld", table[1], *third); }`
	file, _ := exported(t, fixture.GCC.Compile(t, main, "-O2", "-no-pie", "-fno-pie", library), "main")
	if got := targets[0].output(t, fixture.Write(t, "unit.c", file.Source), library); got != "6 7" {
		t.Errorf("printed %s from\n%s", got, file.Source)
	}
}
