package export_test

import (
	"slices"
	"testing"

	"rea/internal/fixture"
)

func TestALibraryStillFindsWhatItsProgramDefines(t *testing.T) {
	gcc := targets[0]
	library := gcc.compiler.Compile(t, `#include <stdio.h>
		int retries, limits[9];
		const char *greeting(void);
		void report(void) { printf("%s, %d and %d\n", greeting(), retries, limits[1]); }`, "-O1", "-shared", "-fPIC")
	original := gcc.compiler.Compile(t, `void report(void);
		int retries = 3, limits[9] = {5, 6};
		const char *greeting(void) { return "from the program"; }
		int main(void) { retries++; limits[1] += 2; report(); }`, "-O2", "-s", library)
	file, _ := exported(t, original, "main")
	unit := fixture.Write(t, "unit.c", file.Source)
	for _, with := range []fixture.Toolchain{fixture.GCC, fixture.Clang} {
		got := fixture.Run(t, with.CompileFile(t, unit, slices.Concat(rebuild, []string{"-O2", library})...))
		if want := "from the program, 4 and 8\n"; got != want {
			t.Errorf("%s printed %q, want %q", with.Name, got, want)
		}
	}
}

func TestAFunctionKeepsItsMangledSymbol(t *testing.T) {
	gcc := targets[0]
	source := fixture.Write(t, "area.cpp", `namespace plane { int area(int w, int h) { return w * h; }
		int area(unsigned w, unsigned h) { return area(int(w), int(h)); } }`)
	file, _ := exported(t, gcc.compiler.CompileFile(t, source, "-O2", "-fno-inline", "-fno-semantic-interposition", "-shared", "-fPIC", "-s"),
		"_ZN5plane4areaEii", "_ZN5plane4areaEjj")
	driver := gcc.builder.CompileFile(t, fixture.Write(t, "driver.cpp", `extern "C" int printf(const char *, ...);
		namespace plane { int area(int, int); }
		int main() { printf("%d", plane::area(6, 7)); }`), "-c")
	if got := gcc.output(t, fixture.Write(t, "unit.c", file.Source), slices.Concat(rebuild, []string{driver})...); got != "42" {
		t.Errorf("printed %q", got)
	}
}

func TestAMainThatOnlyJumpsIsStillMain(t *testing.T) {
	gcc := targets[0]
	original := gcc.compiler.Compile(t, `int puts(const char *);
		__attribute__((noinline)) static int run(int n) { return puts(n > 1 ? "arguments" : "none") < 0; }
		int main(int n, char **words) { return run(n); }`, "-O2", "-s")
	file, _ := exported(t, original, "main")
	if got := gcc.output(t, fixture.Write(t, "unit.c", file.Source), rebuild...); got != "none\n" {
		t.Errorf("printed %q", got)
	}
}
