package android

import (
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/fixture/golden"
	"rea/internal/lang/android/dex"
)

// The input is the smali that testdata/golden/compile.sh wrote, so that another compiler changes nothing.
func TestGoldenPseudocode(t *testing.T) {
	file := filepath.Join(t.TempDir(), "classes.dex")
	fixture.Run(t, "smali", "assemble", "--output", file, "testdata/golden")
	p := load(t, file)
	var methods []string
	var rows []golden.Row
	for _, class := range []dex.Type{"Lshop/Note;", "Lshop/Logic;"} {
		for _, m := range p.Code().Class(class).Methods {
			code := p.pseudocode(t, m).Code
			methods = append(methods, code)
			rows = append(rows, golden.Measure(Name(m), code))
		}
	}
	golden.Check(t, "testdata/golden/Logic.txt", strings.Join(methods, "\n"))
	golden.Ratchet(t, "testdata/golden/readability.tsv", rows)
}
