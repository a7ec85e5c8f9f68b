package decomp

import (
	"fmt"

	"rea/internal/native/csyntax"
	"rea/internal/native/program"
)

func eachInstruction(p *program.Program, fn *program.Function, visit func(pc uint64)) {
	for _, b := range fn.Blocks {
		for pc := b.Start; pc < b.End; {
			inst, ok := p.CPU.Decode(p.Image.Bytes(pc), pc)
			if !ok {
				break
			}
			visit(pc)
			pc += uint64(inst.Len)
		}
	}
}

// listing is the result for a function that cannot be decompiled: its instructions, as comments.
func (w *view) listing(fn *program.Function, reason string) *Result {
	limitation := fmt.Sprintf("%s was not decompiled, because %s.", fn.Name, reason)
	signature := fmt.Sprintf("void %s(void)", w.FunctionName(fn, w.notes))
	var p csyntax.Printer
	p.Comment(limitation)
	eachInstruction(w.Program, fn, func(pc uint64) {
		text, _ := w.Program.CPU.Format(w.Program.Image.Bytes(pc), pc, w.Program.NameAt)
		p.Comment(fmt.Sprintf("%#x  %s", pc, text))
	})
	return &Result{
		Code: p.String() + signature + " {\n  __builtin_trap();\n}\n", Signature: signature, Tokens: p.Tokens,
		Fallback: true, Limitations: []string{limitation},
	}
}
