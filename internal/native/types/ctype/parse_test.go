package ctype

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"rea/internal/fixture"
)

var lp64 = DataModel{PointerSize: 8, LongSize: 8, WcharSize: 4, LongDouble: Extended, MaxAlign: 16}

func TestDeclarators(t *testing.T) {
	for source, want := range map[string]string{
		"unsigned long long int x":                    "uint64_t x",
		"const char *const *argv":                     "char **argv",
		"short grid[2][1 << 2 | 1]":                   "int16_t grid[2][5]",
		"int (*rows)[sizeof(long)]":                   "int (*rows)[8]",
		"void (*signal(int n, void (*h)(int)))(int)":  "void (*signal(int n, void (*h)(int)))(int)",
		"size_t f(char a[], int g(void), ...)":        "size_t f(char *a, int (*g)(void), ...)",
		"typedef int (*op)(int); op table[2]":         "op table[2]",
		"typedef struct { int x; } point; point *p":   "struct point *p",
		"enum { A = 'a', B }; /* */ char t[B]; // it": "char t[98]",
	} {
		all, err := NewScope(lp64).Parse(source)
		if err != nil {
			t.Errorf("%s: %v", source, err)
		} else if last := all[len(all)-1]; last.Type.Declare(last.Name) != want {
			t.Errorf("%s gave %s", source, last.Type.Declare(last.Name))
		}
	}
}

func TestLayoutMatchesTheCompiler(t *testing.T) {
	const source = `
struct node { char tag; struct node *next; short n[3]; double d; long l; };
union any { char c[9]; long long v; };
struct bits { char a; int b : 3, c : 30; char d; int : 0; char e; };
struct outer { char a; union { int i; char *p; }; union any u; long double x; char tail[]; };
struct __attribute__((packed)) wire { char kind; int size; short sum; };
`
	for _, c := range []struct {
		tools fixture.Toolchain
		model DataModel
	}{{fixture.GCC, lp64}, {fixture.I686, DataModel{PointerSize: 4, LongSize: 4, WcharSize: 4, LongDouble: Extended, MaxAlign: 4}}} {
		all, err := NewScope(c.model).Parse(source)
		if err != nil {
			t.Fatal(err)
		}
		checks := source
		for _, d := range all {
			if strings.HasPrefix(d.Name, "anon_") {
				continue
			}
			checks += fmt.Sprintf("_Static_assert(sizeof(%s) == %d, \"\");\n", d.Type, d.Type.Size)
			for _, f := range d.Type.Fields {
				checks += fmt.Sprintf("_Static_assert(__builtin_offsetof(%s, %s) == %d, \"\");\n", d.Type, f.Name, f.Offset)
			}
		}
		if n := strings.Count(checks, "_Static_assert"); n != 24 {
			t.Errorf("%d checks", n)
		}
		c.tools.Compile(t, checks, "-c")
	}
}

func TestErrorsGiveAPositionAndLeaveTheScopeAlone(t *testing.T) {
	for source, want := range map[string]string{
		"struct s { int a; };\n  widget w;":   `line 2, column 3: unknown type "widget"`,
		"struct s { struct s inner; };":       "line 1, column 21: a member cannot have type struct s, which has no size",
		"struct s { int a, a; };":             `line 1, column 19: there is already a member "a"`,
		"int f(int a":                         `line 1, column 12: expected ")", found the end`,
		"int a[1 / 0];":                       "line 1, column 9: division by zero",
		"int a[1 << 40];":                     "line 1, column 6: the array's length 1099511627776 is out of range",
		"short long x;":                       `line 1, column 1: "short long" is not a type`,
		"int " + strings.Repeat("*", 1000000): "line 1, column 69: the declaration is nested too deeply",
	} {
		s := NewScope(lp64)
		if _, err := s.Parse("struct s;"); err != nil {
			t.Fatal(err)
		}
		if _, err := s.Parse(source); err == nil || err.Error() != want || s.Lookup("struct s").Size != 0 {
			t.Errorf("%.40s: %v", source, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("typedef struct a { int b : 2; union { char c[3]; }; } d; enum e { F = ~1 }; d *(*g)(enum e, ...);")
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := NewScope(lp64).Parse(source); err != nil && !errors.As(err, new(*SyntaxError)) {
			t.Errorf("untyped error %v", err)
		}
	})
}

func TestRecordsWithOneTagAreOneTypeOnlyIfTheyAreOneDeclaration(t *testing.T) {
	parse := func(source string) *Type {
		scope := NewScope(lp64)
		if _, err := scope.Parse(source); err != nil {
			t.Fatal(err)
		}
		return scope.Lookup("struct item")
	}
	first, second, forward := parse("struct item { int n; };"), parse("struct item { int n; };"), parse("struct item;")
	if !Same(first, first) || Same(first, second) || !Same(first, forward) {
		t.Error("a body gives a record its identity, and a forward declaration has none")
	}
}

func TestLeavesCoverMembersItemsAndBitFields(t *testing.T) {
	scope := NewScope(lp64)
	if _, err := scope.Parse("struct s { struct { short v[2]; } in; char : 0; int low : 3, high : 7; double d; };"); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, leaf := range scope.Lookup("struct s").Leaves() {
		got = append(got, fmt.Sprintf("%s@%d", leaf.Name, leaf.Offset))
	}
	if want := "[.in.v[0]@0 .in.v[1]@2 .d@8 @4 @4 @5]"; fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}
