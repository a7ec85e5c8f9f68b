package export_test

import (
	"slices"
	"testing"

	"rea/internal/fixture"
)

func TestALibraryStillFindsWhatItsProgramDefines(t *testing.T) {
	gcc := targets[0]
	library := gcc.compiler.Compile(t, `#include <stdio.h>
		int retries;
		const char *greeting(void);
		void report(void) { printf("%s, %d\n", greeting(), retries); }`, "-O1", "-shared", "-fPIC")
	original := gcc.compiler.Compile(t, `void report(void);
		int retries = 3;
		const char *greeting(void) { return "from the program"; }
		int main(void) { retries++; report(); }`, "-O2", "-s", library)
	file, _ := exported(t, original, "main")
	got := gcc.output(t, fixture.Write(t, "unit.c", file.Source), slices.Concat(rebuild, []string{library})...)
	if want := "from the program, 4\n"; got != want {
		t.Errorf("printed %q, want %q", got, want)
	}
}

func TestAFunctionKeepsItsMangledSymbol(t *testing.T) {
	gcc := targets[0]
	source := fixture.Write(t, "area.cpp", `namespace plane { int area(int w, int h) { return w * h; } }`)
	file, _ := exported(t, gcc.compiler.CompileFile(t, source, "-O1", "-shared", "-fPIC", "-s"), "_ZN5plane4areaEii")
	driver := gcc.builder.CompileFile(t, fixture.Write(t, "driver.cpp", `extern "C" int printf(const char *, ...);
		namespace plane { int area(int, int); }
		int main() { printf("%d", plane::area(6, 7)); }`), "-c")
	if got := gcc.output(t, fixture.Write(t, "unit.c", file.Source), slices.Concat(rebuild, []string{driver})...); got != "42" {
		t.Errorf("printed %q", got)
	}
}
