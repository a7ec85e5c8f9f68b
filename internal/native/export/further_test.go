package export_test

import (
	"slices"
	"strings"
	"testing"

	"rea/internal/fixture"
)

func TestArgumentsThatAreOnlyPassedOnSurvive(t *testing.T) {
	const source = "testdata/passing_on.c"
	functions := strings.Fields("alone chained inner skipping tested replaced last imported crowd floats mixed report")
	for _, c := range targets {
		if c.name == "avx2" {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			library := c.compiler.CompileFile(t, source, "-O2", "-shared", "-fPIC", "-s", "-Wl,-Bsymbolic-functions")
			file, shown := exported(t, library, functions...)
			_, body, _ := strings.Cut(shown, "{")
			if !strings.Contains(file.Source, body) || !strings.Contains(body, "(a1, more_args); // rea: guessed arguments") {
				t.Errorf("alone is shown as\n%s", shown)
			}
			driver := c.builder.CompileFile(t, source, "-w", "-DDRIVER", "-c")
			want := c.output(t, source, driver)
			for _, level := range []string{"-O0", "-O2"} {
				got := c.output(t, fixture.Write(t, "unit.c", file.Source), slices.Concat([]string{driver, level}, rebuild)...)
				if got != want {
					t.Fatalf("at %s it printed\n%s\nwant\n%s\nfrom\n%s", level, got, want, file.Source)
				}
			}
		})
	}
}
