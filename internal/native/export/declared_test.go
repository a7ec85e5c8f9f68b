package export_test

import (
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/native/decomp"
	"rea/internal/native/export"
	"rea/internal/native/program"
	"rea/internal/native/types/ctype"
)

// notes gives one function a prototype, and its variables names.
type notes struct {
	entry     uint64
	prototype *ctype.Type
	names     map[string]string // by the key that is stored
}

func (notes) Name(uint64) string                     { return "" }
func (notes) Bearers(string) int                     { return 0 }
func (notes) Comments(uint64) (above, beside string) { return "", "" }

func (n notes) Type(address uint64) *ctype.Type {
	if address == n.entry {
		return n.prototype
	}
	return nil
}

func (n notes) Variable(function uint64, key string) (string, *ctype.Type) {
	if function == n.entry {
		return n.names[key], nil
	}
	return "", nil
}

func signature(t *testing.T, d *decomp.Decompiler, name string, names map[string]string) string {
	t.Helper()
	fn := named(t, d, name)
	result, err := d.Function(t.Context(), fn, notes{entry: fn.Entry(), names: names})
	if err != nil {
		t.Fatal(err)
	}
	return result.Signature
}

func TestLinkedLibraryFunctionsAndMainHaveTheirPrototypes(t *testing.T) {
	const source = `#include <stdio.h>
#include <math.h>
int main(int argc, char **argv) { return fopen(argv[1], "r") ? ldexp(argc, argc) : 1; }`
	for _, c := range []target{targets[0], targets[3], targets[4]} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			d := decompiler(t, c.compiler.Compile(t, source, "-O2", "-static", "-lm"))
			for name, want := range map[string]string{"fopen": "(char *path, char *mode)", "main": "int main(int argc, char **argv)"} {
				if got := signature(t, d, name, nil); !strings.HasSuffix(got, want) || name == "fopen" && !strings.HasPrefix(got, "FILE *") {
					t.Errorf("%s is %s", name, got)
				}
			}
			// Without the prototype the integer came first, and a name that was stored then is still its name.
			if got := signature(t, d, "ldexp", map[string]string{"a1": "stored"}); c.name != "i686" && !strings.HasSuffix(got, "(double x, int stored)") {
				t.Errorf("ldexp is %s", got)
			}
		})
	}
}

func TestAProgramsOwnFunctionKeepsItsPrototypeUnderALibraryName(t *testing.T) {
	d := decompiler(t, fixture.GCC.Compile(t, `
__attribute__((noinline)) long remove(long *list, long at) { return list[at]; }
int main(int argc, char **argv) { return remove((long *)argv, argc); }`, "-O2", "-static", "-w", "-fno-builtin"))
	if got := signature(t, d, "remove", nil); strings.Contains(got, "path") || !strings.Contains(got, "a2") {
		t.Errorf("got %s", got)
	}
	// Here the code reads no more than the library's bind takes, but less.
	d = decompiler(t, fixture.I686.Compile(t, `
__attribute__((noinline)) int bind(int n) { return n / 3; }
int main(int argc, char **argv) { return bind(argc); }`, "-O2", "-static"))
	if got := signature(t, d, "bind", nil); got != "int bind(int a1)" {
		t.Errorf("got %s", got)
	}
}

func TestAStoredNameNeverMovesToAnotherParameter(t *testing.T) {
	d := decompiler(t, fixture.GCC.Compile(t, `
struct pair { long x, y; };
double span(double scale, struct pair p, long k) { return (p.y - p.x) * k * scale; }`, "-O1", "-g", "-shared", "-fPIC"))
	// Judged from the code, the parameters are p.x, p.y, k and scale. The first two have no variable of their own now.
	stored := map[string]string{"a1": "left", "a2": "right", "a3": "times", "a4": "factor"}
	if got := signature(t, d, "span", stored); got != "double span(double factor, struct pair p, int64_t times)" {
		t.Errorf("got %s", got)
	}
}

func TestTwoRecordsWithOneTagAreExportedApart(t *testing.T) {
	d := decompiler(t, fixture.GCC.Compile(t, `
struct item { int a, b; };
__attribute__((noinline)) int second(struct item *p) { return p->b; }
int subject(struct item *p) { return p->a * 2 + second(p); }`, "-O1", "-g", "-shared", "-fPIC"))
	scope := ctype.NewScope(d.Program.Platform.Model)
	declared, err := scope.Parse("struct item { int x, y; }; int f(struct item *q);")
	if err != nil {
		t.Fatal(err)
	}
	fn := named(t, d, "subject")
	file, err := export.Unit(t.Context(), d, []program.Function{fn}, notes{entry: fn.Entry(), prototype: declared[1].Type})
	if err != nil {
		t.Fatal(err)
	}
	const driver = `int printf(const char *, ...); int main(void) { return !printf("%d", subject(&(struct item){3, 40})); }`
	if got := targets[0].output(t, fixture.Write(t, "unit.c", file.Source+driver), rebuild...); got != "46" {
		t.Errorf("printed %s from\n%s", got, file.Source)
	}
}

// clang's callee does not extend a narrow argument again, since its callers have.
func TestANarrowSignedParameterKeepsItsSign(t *testing.T) {
	source := fixture.Write(t, "narrow.c", `
int subject(signed char a, short b, char c);
#ifdef DRIVER
int printf(const char *, ...);
int main(void) { return !printf("%d", subject(-3, -500, -7)); }
#else
int subject(signed char a, short b, char c) { return a + b * 2 + c * 100; }
#endif`)
	targets[1].roundTrip(t, source, "-O2", "-g", "-shared", "-fPIC")
}
