package decomp

import (
	"fmt"

	"rea/internal/native/csyntax"
	"rea/internal/native/program"
)

func eachInstruction(fn program.Function, visit func(pc uint64)) {
	for _, b := range fn.Blocks() {
		for w := b.Walk(); w.Decode(); {
			visit(w.PC)
		}
	}
}

// listing is the result for a function that cannot be decompiled: its instructions, as comments.
func (w *view) listing(fn program.Function, reason string) *Result {
	limitation := fmt.Sprintf("%s was not decompiled, because %s.", fn.Name(), reason)
	signature := fmt.Sprintf("void %s(void)", w.FunctionName(fn, w.notes))
	var p csyntax.Printer
	p.Comment(limitation)
	eachInstruction(fn, func(pc uint64) {
		p.Comment(fmt.Sprintf("%#x  %s", pc, w.Program.Code.Text(pc, w.Program.NameAt)))
	})
	return &Result{
		Code: p.String() + signature + " {\n  __builtin_trap();\n}\n", Signature: signature, Tokens: p.Tokens,
		Fallback: true, Limitations: []string{limitation},
	}
}
