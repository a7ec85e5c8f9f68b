package csyntax_test

import (
	"testing"

	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

func TestMembersWithNoNameKeepTheirPlaces(t *testing.T) {
	model := ctype.ModelOf(8, false)
	for _, text := range []string{
		"struct t { int k; union { float f; int i; }; char c; };",
		"union t { struct { float x; float y; }; float v[2]; };",
		"struct t { char c; union { struct { int16_t low; int16_t high; }; int whole; }; };",
	} {
		declared, err := ctype.NewScope(model).Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		var p csyntax.Printer
		p.Record(declared[len(declared)-1].Type, model)
		if got := p.String(); got != text+"\n" {
			t.Errorf("got  %swant %s", got, text)
		}
	}
}
