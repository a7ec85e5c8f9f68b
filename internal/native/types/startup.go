package types

import (
	"rea/internal/native/program"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// startup is the source of main's prototype, which the code that calls it fixes.
type startup struct {
	decl.Silent
	program *program.Program
}

// Functions offers main with no parameters, then with two, then with three.
func (s startup) Functions(entry uint64) (forms []*decl.Function) {
	if s.program.NameAt(entry) != "main" {
		return nil
	}
	word, integer := s.program.Image.PointerSize, ctype.Integer(4, true)
	texts := ctype.PointerTo(ctype.PointerTo(ctype.CharType, word), word)
	params := []ctype.Param{{Name: "argc", Type: integer}, {Name: "argv", Type: texts}, {Name: "envp", Type: texts}}
	for _, count := range []int{0, 2, 3} {
		t := &ctype.Type{Kind: ctype.Func, Elem: integer, Params: params[:count]}
		forms = append(forms, &decl.Function{Type: t, Origin: decl.Startup, Trust: decl.Customary})
	}
	return forms
}
