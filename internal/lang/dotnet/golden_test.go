package dotnet

import (
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/fixture/golden"
)

func assemble(t *testing.T, il string) *Program {
	assembly := filepath.Join(t.TempDir(), "out.dll")
	fixture.Run(t, "ilasm", "/dll", "/quiet", "/output:"+assembly, il)
	return load(t, assembly)
}

// The input is the IL that testdata/golden/compile.sh wrote, so that another compiler changes nothing.
func TestGoldenPseudocode(t *testing.T) {
	var rows []golden.Row
	for _, name := range []string{"Logic", "Shop"} {
		p := assemble(t, "testdata/golden/"+name+".il")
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

// IL adds bytes to a pointer and C# adds elements, so the lifter must see every pointer.
func TestPointersMoveByElements(t *testing.T) {
	const addCount = "ldarg.1 ldc.i4.2 mul add ret"
	methods := map[string]struct{ il, want string }{
		"NullFirst":  {"ldarg.1 brtrue B ldc.i4.0 conv.u br C B: ldarg.0 C: " + addCount, "(n == 0 ? null : p) + n;"},
		"NullLast":   {"ldarg.1 brtrue B ldarg.0 br C B: ldc.i4.0 conv.u C: " + addCount, "(n == 0 ? p : null) + n;"},
		"OnTheRight": {"ldarg.1 ldc.i4.2 mul ldarg.0 add ret", "p + n;"},
		"ByBytes":    {"ldarg.1 ldarg.0 add ret", "(char*)((byte*)p + n);"},
	}
	il := ".assembly extern mscorlib {} .assembly Pointers {} .class Pointers {\n"
	for name, m := range methods {
		il += ".method static char* " + name + "(char* p, int32 n) { " + m.il + " }\n"
	}
	p := assemble(t, fixture.Write(t, "pointers.il", il+"}\n"))
	for name, m := range methods {
		if code := p.pseudocode(t, p.named(t, name)).Code; !strings.Contains(code, "return "+m.want) {
			t.Errorf("no %q in\n%s", m.want, code)
		}
	}
}
