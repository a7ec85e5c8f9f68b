package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// keepEndPointers writes the end of an array as its start plus its size, where the next object is the program's copy
// of a library's variable. That object is elsewhere once the C is linked.
//
//	for (p = table; p != (void *)&stdout; p++)
func (f *Func) keepEndPointers() {
	f.walk(func(v *Value) *Value {
		if !v.Op.IsCompare() {
			return v
		}
		for i, end := range v.Args {
			if end.Op != ir.Addr {
				continue
			}
			copied, isCopy := f.Program.Image.CopyHolding(end.Imm)
			start := startOfWalk(v.Args[1-i])
			if isCopy && copied.Start == end.Imm && start != nil && start.Imm < end.Imm {
				v.Args[i] = f.emit(ir.Add, end.size(), 0, start, f.Const(end.size(), end.Imm-start.Imm))
				f.changed = true
			}
		}
		return v
	}, nil)
}

// startOfWalk returns the address from which a loop steps a pointer, or nil.
func startOfWalk(pointer *Value) *Value {
	phi, _ := pointer.SplitOffset()
	if phi.Op != Phi || !slices.ContainsFunc(phi.Args, (*Value).IsStep) {
		return nil
	}
	at := slices.IndexFunc(phi.Args, func(a *Value) bool { return a.Op == ir.Addr })
	if at < 0 {
		return nil
	}
	return phi.Args[at]
}
