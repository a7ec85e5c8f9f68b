package dotnet

import (
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/fixture/golden"
)

// The input is the IL that testdata/golden/compile.sh wrote, so that another compiler changes nothing.
func TestGoldenPseudocode(t *testing.T) {
	var rows []golden.Row
	for _, name := range []string{"Logic", "Shop"} {
		assembly := filepath.Join(t.TempDir(), name+".dll")
		fixture.Run(t, "ilasm", "/dll", "/quiet", "/output:"+assembly, "testdata/golden/"+name+".il")
		p := load(t, assembly)
		var methods []string
		for m := range p.Rows(MethodDef) {
			code := p.pseudocode(t, m).Code
			methods = append(methods, code)
			rows = append(rows, golden.Measure(p.MethodName(m), code))
		}
		golden.Check(t, "testdata/golden/"+name+".txt", strings.Join(methods, "\n"))
	}
	golden.Ratchet(t, "testdata/golden/readability.tsv", rows)
}
