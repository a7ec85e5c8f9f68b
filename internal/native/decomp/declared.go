package decomp

import (
	"cmp"
	"fmt"
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// declaredGlobal returns the name and type that the user or the file gives the object at address.
func (g *generator) declaredGlobal(address uint64) (string, *ctype.Type) {
	var recorded string
	var t *ctype.Type
	if declared := g.declarations.Global(address); declared != nil {
		recorded, t = declared.Name, declared.Type
	}
	if g.notes.Name(address) != "" {
		return g.givenName(g.notes, address), t
	}
	if name := g.program.DataName(address); name != "" {
		return g.unique(name, address), t
	}
	if t != nil {
		return fmt.Sprintf("%s_%x", Identifier(cmp.Or(recorded, "g")), address), t
	}
	return "", nil
}

// declaredType returns the type that the user or debug data gives a value, or nil.
// A recorded bool does not count, since C would turn any other byte that the code keeps there into 1.
func (g *generator) declaredType(v *ssa.Value) *ctype.Type {
	switch {
	case v.HasVariable() && g.retyped[v.Var] != nil:
		return g.retyped[v.Var]
	case v.HasVariable():
		if local := g.localOf(v); local != nil && local.Type.IsScalar() && local.Type.Kind != ctype.Bool {
			return local.Type
		}
	case v.Op == ir.Addr:
		if start, _, t := g.global(v.Imm); t != nil && start == v.Imm {
			return g.pointerTo(t)
		}
	case v.Op == ssa.Local:
		if local := g.localAt(v.Int()); local != nil && local.Type.Kind != ctype.Bool {
			return g.pointerTo(local.Type)
		}
	}
	return nil
}

// localAt returns the recorded variable that starts at a frame offset.
func (g *generator) localAt(offset int64) *decl.Local {
	isThere := func(at decl.Location) bool { return at.InFrame() && at.Offset == offset }
	for i, local := range g.locals {
		if local.Type != nil && slices.ContainsFunc(local.Locations, isThere) {
			return &g.locals[i]
		}
	}
	return nil
}

// localOf returns the recorded variable that holds v: by its stack slot, or by
// the register that it is in just after it is computed.
func (g *generator) localOf(v *ssa.Value) *decl.Local {
	if len(g.locals) == 0 || v.Op == ssa.Param {
		return nil
	}
	fits := func(local *decl.Local) bool {
		return local != nil && local.Type != nil && local.Type.Size == int(v.Size)
	}
	if local := g.localAt(int64(v.Slot)); v.Slot != 0 && fits(local) {
		return local
	}
	if v.Reg == ir.NoReg {
		return nil
	}
	pc := v.PC
	if v.Op == ssa.Phi {
		pc = v.Block.Start
	} else if w, ok := g.program.Code.At(pc); ok {
		pc = w.After().PC
	}
	isThere := func(at decl.Location) bool { return at.Reg == v.Reg && at.Start <= pc && pc < at.End }
	for i := range g.locals {
		local := &g.locals[i]
		if fits(local) && slices.ContainsFunc(local.Locations, isThere) {
			return local
		}
	}
	return nil
}

func (g *generator) declaredName(x *ssa.Variable) string {
	for _, v := range x.Values {
		if local := g.localOf(v); local != nil {
			return local.Name
		}
	}
	return ""
}

// StackObjects returns the extent of each of fn's recorded variables that lives in its frame.
func (w *view) StackObjects(fn program.Function) []ssa.Span {
	var spans []ssa.Span
	for _, local := range w.declarations.Locals(fn.Entry()) {
		for _, at := range local.Locations {
			if at.InFrame() && local.Type != nil && local.Type.Size > 0 {
				spans = append(spans, ssa.Span{Start: at.Offset, End: at.Offset + int64(local.Type.Size)})
			}
		}
	}
	return spans
}
