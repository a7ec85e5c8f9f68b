package decomp

import (
	"rea/internal/native/ctype"
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
)

// declaredGlobal returns the name and type that the user or the file gives the object at address.
func (g *generator) declaredGlobal(address uint64) (string, *ctype.Type) {
	t := g.notes.Type(address)
	if t != nil && t.Kind == ctype.Func {
		t = nil
	}
	if name := g.notes.Name(address); name != "" {
		return Identifier(name), t
	}
	if name := g.program.DataName(address); name != "" {
		return g.unique(name, address), t
	}
	return "", nil
}

func (g *generator) declaredType(v *ssa.Value) *ctype.Type {
	if v.HasVariable() {
		return g.retyped[v.Var]
	}
	if v.Op == ir.Addr {
		if start, _, t := g.global(v.Imm); t != nil && start == v.Imm {
			return g.pointerTo(t)
		}
	}
	return nil
}

func (g *generator) declaredLocal(ssa.Span) (string, *ctype.Type) { return "", nil }

func (g *generator) declaredName(*ssa.Variable) string { return "" }
