package export_test

import (
	"iter"
	"slices"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/native/export"
	"rea/internal/native/linked"
	"rea/internal/native/program"
)

func TestCallsIntoALibraryAtHandBehaveTheSame(t *testing.T) {
	const source = "testdata/linked.c"
	for _, c := range targets {
		if c.name == "avx2" {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			shared := slices.Concat(sameMath, []string{"-O2", "-shared", "-fPIC", "-s"})
			library := c.compiler.CompileFile(t, source, append([]string{"-DLIBRARY", "-Wl,-soname,liblinked.so"}, shared...)...)
			d := decompiler(t, c.compiler.CompileFile(t, source, append([]string{"-Wl,--no-as-needed", library}, shared...)...))
			imports, err := linked.Read(t.Context(), d.Program.Image, func(string) iter.Seq2[[]byte, error] {
				return func(yield func([]byte, error) bool) { yield(fixture.Read(t, library), nil) }
			})
			if err != nil {
				t.Fatal(err)
			}
			d.Examined = imports.Prototypes
			file, err := export.Unit(t.Context(), d, []program.Function{named(t, d, "subject")}, nil)
			if err != nil {
				t.Fatal(err)
			}
			// In doubt are only sum, which is variadic, visit, which hands its arguments on, and a struct on the stack.
			if marks := strings.Count(file.Source, "// rea:"); marks > 3 {
				t.Errorf("%d marks", marks)
			}
			rest := []string{
				c.builder.CompileFile(t, source, "-w", "-DDRIVER", "-c"),
				c.builder.CompileFile(t, source, slices.Concat(sameMath, []string{"-DLIBRARY", "-c"})...),
			}
			got := c.output(t, fixture.Write(t, "unit.c", file.Source), slices.Concat(rest, rebuild)...)
			if want := c.output(t, source, rest...); got != want || t.Failed() {
				t.Errorf("printed\n%s\nwant\n%s\nfrom\n%s", got, want, file.Source)
			}
		})
	}
}
