package dwarf

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/format/image"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

const source = `
typedef struct { short x, y; } point;
enum colour { RED, GREEN = 5 };
struct node { struct node *next; point at[2][3]; unsigned flag : 1; union { int i; float f; } as; enum colour colour; };
struct node first;
__attribute__((noinline, weak)) void use(void *p) {}
int walk(struct node *start, int (*visit)(const char *, ...), double scale) {
	char buffer[40];
	static int calls;
	use(buffer); use(&calls);
	for (int step = 0; step < 3; step++) use(start);
	return visit(buffer, scale);
}
int main(void) { return 0; }
`

func open(t testing.TB, path string) *Info {
	t.Helper()
	img, err := image.Load(fixture.Read(t, path), image.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return Open(img)
}

func local(t *testing.T, f function, name string) decl.Local {
	t.Helper()
	i := slices.IndexFunc(f.locals, func(l decl.Local) bool { return l.Name == name })
	if i < 0 || len(f.locals[i].Locations) == 0 {
		t.Fatalf("no location for %s in %+v", name, f.locals)
	}
	return f.locals[i]
}

func TestNamesAndTypes(t *testing.T) {
	for _, c := range []struct {
		tools    fixture.Toolchain
		flags    string
		register string // of the first parameter
	}{
		{fixture.GCC, "-gdwarf-5", "rdi"}, {fixture.GCC, "-gdwarf-4 -gz", "rdi"}, {fixture.Clang, "-gdwarf-5", "rdi"}, {fixture.Clang, "-gdwarf-4", "rdi"},
		{fixture.ARM64, "-g", "x0"}, {fixture.I686, "-g", ""}, {fixture.MinGW, "-g", "rcx"},
	} {
		t.Run(c.tools.Name+c.flags, func(t *testing.T) {
			path := c.tools.Compile(t, source, append(strings.Fields(c.flags), "-O1")...)
			symbols, in := c.tools.Symbols(t, path), open(t, path)
			f := in.function(symbols["walk"])
			if f.prototype == nil || f.prototype.Origin != decl.Debug {
				t.Fatalf("walk is %+v", f)
			}
			if got := f.prototype.Type.Declare("walk"); got != "int walk(struct node *start, int (*visit)(char *, ...), double scale)" {
				t.Errorf("got %s", got)
			}
			l, register := local(t, f, "start").Locations[0], ""
			if !l.InFrame() {
				register = in.platform.Spec.Registers[l.Reg].Name
			}
			if register != c.register || l.Start != symbols["walk"] || c.register == "" && l.Offset != 4 {
				t.Errorf("start is at %+v", l)
			}
			first := in.Global(symbols["first"])
			name, node := first.Name, first.Type
			if name != "first" || node != f.prototype.Type.Params[0].Type.Elem || node.Fields[0].Type.Elem != node {
				t.Fatalf("%s is %+v", name, node)
			}
			var fields []string
			for _, field := range node.Fields[1:] {
				fields = append(fields, fmt.Sprint(field.Name, field.Offset-node.Fields[1].Offset))
			}
			at, as, colour := node.Fields[1].Type, node.Fields[2].Type, node.Fields[3].Type
			if !slices.Equal(fields, []string{"at0", "as28", "colour32"}) || at.String() != "struct point [2][3]" || as.Kind != ctype.Union || as.Name == "" || colour.Enumerators[1].Value != 5 {
				t.Errorf("fields %v: %s, %s, %+v", fields, at, as, colour)
			}
		})
	}
}

// The seventh argument's place is fixed by the ABI, whichever register the compiler describes it by.
func TestStackOffsetsAreFromTheEntryStackPointer(t *testing.T) {
	const source = `
__attribute__((noinline, weak)) void use(void *p) {}
void f(long a, long b, long c, long d, long e, long g, long seventh) { char buffer[24]; use(buffer); use(&seventh); use(0); }
int main(void) { return 0; }`
	for _, tools := range []fixture.Toolchain{fixture.GCC, fixture.Clang} {
		for _, level := range []string{"-O0", "-O2"} {
			path := tools.Compile(t, source, "-g", level)
			f := open(t, path).function(tools.Symbols(t, path)["f"])
			seventh, buffer := local(t, f, "seventh").Locations[0], local(t, f, "buffer").Locations[0]
			if !seventh.InFrame() || seventh.Offset != 8 || buffer.Offset > -24 || buffer.Offset < -128 {
				t.Errorf("%s %s: seventh %+v, buffer %+v", tools.Name, level, seventh, buffer)
			}
		}
	}
}

func TestTagsAreUniqueWhateverIsAskedFirst(t *testing.T) {
	other := fixture.Write(t, "other.c", "struct item { double weight; } b; struct shared { int n; } d;")
	path := fixture.GCC.Compile(t, "struct item { int id; } a; struct shared { int n; } c; int main(void) { return 0; }", "-g", other)
	symbols := fixture.GCC.Symbols(t, path)
	tags := func(order string) map[rune]string {
		in, tags := open(t, path), map[rune]string{}
		for _, name := range order {
			tags[name] = in.Global(symbols[string(name)]).Type.Name
		}
		return tags
	}
	forward, backward := tags("abcd"), tags("dcba")
	if fmt.Sprint(forward) != fmt.Sprint(backward) || forward['a'] != "item" || forward['b'] == "item" || forward['c'] != forward['d'] {
		t.Errorf("%v, then %v", forward, backward)
	}
}

func TestSpecialisedCopyHasNoPrototype(t *testing.T) {
	path := fixture.GCC.Compile(t, `
__attribute__((noinline)) static int scale(int unused, int x) { return x * 7; }
int main(int argc, char **argv) { return scale(1, argc); }`, "-g", "-O2")
	var f function
	for name, address := range fixture.GCC.Symbols(t, path) {
		if strings.HasPrefix(name, "scale.") {
			f = open(t, path).function(address)
		}
	}
	if len(f.locals) == 0 || f.prototype != nil {
		t.Errorf("got %+v", f)
	}
}

func TestMachOAndGo(t *testing.T) {
	path := fixture.Go(t, "package main\n\nvar total int32\n\n//go:noinline\nfunc add(by int32) { total += by }\n\nfunc main() { add(1); println(total) }\n", "darwin", "arm64")
	in, symbols := open(t, path), fixture.MachOARM64.Symbols(t, path)
	if locals := in.Locals(symbols["main.add"]); len(locals) != 1 || locals[0].Name != "by" {
		t.Errorf("got %+v", locals)
	}
	if total := in.Global(symbols["main.total"]); total.Name != "main.total" || total.Type.String() != "int" {
		t.Errorf("got %+v", total)
	}
}

func TestNoDebugInformation(t *testing.T) {
	in := open(t, fixture.GCC.Compile(t, source))
	if in.Global(0) != nil || in.Functions(0) != nil || in.indexed {
		t.Error("something is known")
	}
}

func TestMutatedSectionsGiveFiniteTypes(t *testing.T) {
	path := fixture.GCC.Compile(t, source, "-g", "-O1")
	entry, img := fixture.GCC.Symbols(t, path)["walk"], *open(t, path).img
	sections := img.Debug
	random := rand.New(rand.NewPCG(5, 6))
	survived := 0
	for range 3000 {
		img.Debug = slices.Clone(sections)
		s := &img.Debug[random.IntN(len(sections))]
		s.Data = fixture.Mutate(random, s.Data)
		if f := Open(&img).function(entry); f.prototype != nil && f.prototype.Type.String() != "" {
			survived++
		}
	}
	if survived < 1000 {
		t.Errorf("only %d mutants kept their prototype", survived)
	}
}

func FuzzSections(f *testing.F) {
	path := fixture.GCC.Compile(f, source, "-g", "-O1")
	symbols, img := fixture.GCC.Symbols(f, path), *open(f, path).img
	sections := img.Debug
	for i, s := range sections {
		f.Add(uint8(i), s.Data)
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		fixture.Frugal(t)
		img.Debug = slices.Clone(sections)
		img.Debug[int(which)%len(sections)].Data = data
		in := Open(&img)
		if fn := in.function(symbols["walk"]); fn.prototype != nil && fn.prototype.Type.String() == "" {
			t.Error("a prototype has no spelling")
		}
		if global := in.Global(symbols["first"]); global != nil && global.Type.String() == "" {
			t.Error("a type has no spelling")
		}
	})
}
