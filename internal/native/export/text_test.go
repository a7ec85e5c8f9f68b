package export_test

import (
	"os/exec"
	"strings"
	"testing"

	"rea/internal/fixture"
)

// withSymbols builds a library in which each of the symbols name1, name2 and so on is called something else.
func withSymbols(t *testing.T, source string, names ...string) string {
	t.Helper()
	object := fixture.GCC.Compile(t, source, "-O1", "-fPIC", "-c")
	for i, name := range names {
		fixture.Run(t, "objcopy", "--redefine-sym", "name"+string(rune('1'+i))+"="+name, object)
	}
	return fixture.GCC.CompileFile(t, fixture.Write(t, "empty.c", ""), "-shared", object)
}

// compilesQuietly builds a unit with gcc and clang, and returns what their objects leave undefined.
func compilesQuietly(t *testing.T, source string) (undefined []string) {
	t.Helper()
	path := fixture.Write(t, "unit.c", source)
	for _, compiler := range []string{"gcc", "clang"} {
		output, err := exec.Command(fixture.Need(t, compiler), "-w", "-trigraphs", "-fPIC", "-c", path, "-o", path+".o").CombinedOutput()
		if err != nil || len(output) > 0 {
			t.Fatalf("%s: %v\n%s\nfrom\n%s", compiler, err, output, source)
		}
		undefined = append(undefined, fixture.Run(t, "nm", "-u", path+".o"))
	}
	return undefined
}

func TestNoImportsNameReachesTheAssemblerOrTheCompiler(t *testing.T) {
	for _, name := range []string{
		"abs\n.error \"ran\"\n#", "abs;.error \"ran\";#", "abs\"\n.error \"ran\"\n\"", "abs+4", "*abs", "abs\\", "a??/", "x\u202ey", "/*", "1f", ".",
		"__asm__", "asm", "_Pragma", "__attribute__", "__LINE__", "uint32_t", "va_arg", "undefined", "__builtin_trap", "SYMBOL",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			file, _ := exported(t, withSymbols(t, `int name1(const char *); int subject(void) { name1(".error \"ran\""); return 1; }`, name), "subject")
			for _, undefined := range compilesQuietly(t, file.Source) {
				refused := strings.Contains(undefined, "unlinkable_") && strings.Contains(strings.Join(file.Limitations, ""), "cannot be written safely")
				if !refused && !strings.Contains(undefined, " "+name+"\n") {
					t.Errorf("the object needs %q, with the limitations %q", undefined, file.Limitations)
				}
			}
		})
	}
}

func TestImportsWithPunctuationKeepTheirOwnSymbols(t *testing.T) {
	names := []string{"a.b", "a$b", "a_b", "?a$b", "api-ms-win_7"}
	const source = `int name1(int), name2(int), name3(int), name4(int), name5(int);
		int subject(void) { return name1(1) + name2(2) + name3(3) + name4(4) + name5(5); }`
	file, _ := exported(t, withSymbols(t, source, names...), "subject")
	for _, undefined := range compilesQuietly(t, file.Source) {
		for _, name := range names {
			if !strings.Contains(undefined, " "+name+"\n") {
				t.Errorf("%q is not among\n%s", name, undefined)
			}
		}
	}
}

func TestTextInCommentsAndStringsCannotBecomeCode(t *testing.T) {
	// The clean-up's string is only in a mark, since C cannot show the path of an exception.
	const source = `int puts(const char *); void attempt(void);
		static inline void undo(int *done) { if (!*done) puts("*/ \n#error ran \xe2\x80\xae \xd8\x9c ?\?/"); }
		int subject(void) {
			__attribute__((cleanup(undo))) int done = 0;
			puts("?\?/\" \\\n#error ran \xe2\x80\xae"); attempt(); return done = 1;
		}`
	file, _ := exported(t, fixture.GCC.Compile(t, source, "-O2", "-fexceptions", "-shared", "-fPIC"), "subject")
	compilesQuietly(t, file.Source)
	if !strings.Contains(file.Source, `uses "*`) || strings.ContainsAny(file.Source, "\u202e\u061c") {
		t.Error(file.Source)
	}
}

func TestNamesInAnyScriptAreShownAndCompile(t *testing.T) {
	library := fixture.GCC.Compile(t, `
struct größe { int höhe; int 宽度; __int128 широко; };
struct größe größe = {3, 4};
int 宽度 = 5;
int внешний(int);
__attribute__((noipa)) static int größe_main(struct größe *maß) { return maß->höhe * maß->宽度 + 宽度; }
int 检查许可证(int ключ) { return größe_main(&größe) + внешний(ключ) + größe.höhe; }`, "-O1", "-g", "-shared", "-fPIC")
	file, shown := exported(t, library, "检查许可证")
	for _, want := range []string{"int 检查许可证(int ключ)", "größe_main(&größe)", "внешний(", "größe.höhe"} {
		if !strings.Contains(shown, want) {
			t.Errorf("no %q in\n%s", want, shown)
		}
	}
	for _, undefined := range compilesQuietly(t, file.Source) {
		if !strings.Contains(undefined, " внешний\n") || !strings.Contains(file.Source, "maß->宽度") {
			t.Errorf("the object needs %q; from\n%s", undefined, file.Source)
		}
	}
}

func TestAWideIntegerInDebugDataRoundTrips(t *testing.T) {
	source := fixture.Write(t, "wide.c", `unsigned long subject(unsigned long, int);
#ifdef DRIVER
int printf(const char *, ...);
int main(void) { printf("%lx\n", subject(0xfedcba9876543210, 1000)); }
#else
__attribute__((noipa)) static unsigned __int128 scaled(unsigned __int128 v, int by) { return v * by + 1; }
unsigned long subject(unsigned long n, int by) { unsigned __int128 r = scaled((unsigned __int128)n << 9, by); return r >> 64 ^ r; }
#endif
`)
	targets[0].roundTrip(t, source, "-O1", "-g", "-shared", "-fPIC")
}

func TestAnExportedMainRunsWhenBuiltWithClang(t *testing.T) {
	program := fixture.GCC.Compile(t, `int printf(const char *, ...); int main(int n, long *v) { printf("%d\n", n + !v[n]); return 0; }`, "-O1", "-w", "-s")
	file, _ := exported(t, program, "main")
	if got := fixture.Run(t, fixture.Clang.Compile(t, file.Source, "-w"), "one"); got != "3\n" {
		t.Errorf("it printed %q", got)
	}
}
