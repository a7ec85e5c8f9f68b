package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// dropUnsetChoices simplifies a conditional move into a register that holds nothing, where the same condition
// then branches and the other side sets the register anew. MSVC writes an if and its else that way for AArch64:
//
//	csel x8, x1, x8, eq; b.eq done; ldr x8, [x1, 8]; done:
func (f *Func) dropUnsetChoices() {
	var users [][]*Value
	f.Each(func(v *Value) {
		if v.Op != ir.Select || v.Args[1].Op != ir.Undef && v.Args[2].Op != ir.Undef {
			return
		}
		if users == nil {
			users = f.Users()
		}
		isSetIfTrue := v.Args[2].Op == ir.Undef
		holds := func(from, to *Block) bool { return edgeShows(from, to, v.Args[0], isSetIfTrue) }
		usedElsewhere := func(u *Value) bool { return !usesOnlyAfter(u, v, holds) }
		if int(v.Uses) > len(users[v.ID]) || slices.ContainsFunc(users[v.ID], usedElsewhere) {
			return
		}
		if isSetIfTrue {
			f.replace(v, v.Args[1])
		} else {
			f.replace(v, v.Args[2])
		}
	})
}

// usesOnlyAfter reports whether u only uses v on paths through an edge that passes a test.
func usesOnlyAfter(u, v *Value, holds func(from, to *Block) bool) bool {
	isAfter := func(b *Block) bool {
		for ; b != nil && b != v.Block; b = b.Idom {
			if len(b.Preds) == 1 && holds(b.Preds[0], b) {
				return true
			}
		}
		return false
	}
	if u.Op != Phi {
		return isAfter(u.Block)
	}
	for i, a := range u.Args {
		if from := u.Block.Preds[i]; a == v && !holds(from, u.Block) && !isAfter(from) {
			return false
		}
	}
	return true
}

// edgeShows reports whether going from one block to another shows that a condition has some truth.
func edgeShows(from, to *Block, condition *Value, truth bool) bool {
	if from.Kind != If || from.Succs[0] == from.Succs[1] {
		return false
	}
	tested, taken := from.Control[0], from.Succs[0] == to
	return tested == condition && taken == truth || areOpposite(tested, condition) && taken != truth
}
