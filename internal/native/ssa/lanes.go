package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// splitLanes halves values that only pack two lanes of a vector, so that each
// lane becomes a variable of its own. Repeating it reaches narrower lanes.
func (f *Func) splitLanes() {
	const (
		high  = 1 << iota // its upper half is read alone
		whole             // it is read as one number
	)
	use := make([]uint8, f.nextID)
	packs := false
	f.Each(func(v *Value) {
		for _, a := range v.Args {
			switch half := uint64(a.Size / 2); {
			case v.Op == ir.Extract && v.Imm >= half:
				use[a.ID] |= high
				packs = true
			case v.Op == ir.Extract && v.Imm+uint64(v.Size) <= half, v.Op == Phi:
			case v.Op == ir.Store && a == v.Args[1] && a.Op != ir.Load: // a store can be split too, but a copy is better whole
			default:
				use[a.ID] |= whole
			}
		}
		packs = packs || v.Op == ir.Concat
	})
	if !packs {
		return
	}
	for _, b := range f.Blocks {
		for _, v := range b.Control {
			use[v.ID] |= whole
		}
	}
	packed := func(v *Value) bool { return int(v.ID) < len(use) && use[v.ID] == high && v.Size <= longestInt }
	f.reshapePhis(func(phi *Value) *Value {
		joined := slices.ContainsFunc(phi.Args, func(a *Value) bool { return a.Op == ir.Concat && a.forward == nil })
		if !packed(phi) && (!joined || use[phi.ID] == whole) {
			return nil
		}
		half := phi.size() / 2
		return f.emit(ir.Concat, phi.size(), 0, f.partOfPhi(phi, half, half), f.partOfPhi(phi, 0, half))
	})
	f.walk(func(v *Value) *Value {
		if !packed(v) || v.Op == ir.Load && isCharacterClass(v.Args[0]) {
			return v
		}
		half := v.size() / 2
		var parts [2]*Value
		for i := range parts {
			switch v.Op {
			case ir.Load:
				at := f.partInMemory(i*half, half, v.size())
				address := f.emit(ir.Add, f.word, 0, v.Args[0], f.Const(f.word, uint64(at)))
				parts[i] = f.emit(ir.Load, half, 0, address)
			case ir.And, ir.Or, ir.Xor, ir.Not, ir.Select:
				args := slices.Clone(v.Args)
				for j, a := range args {
					if v.Op != ir.Select || j > 0 {
						args[j] = f.emit(ir.Extract, half, uint64(i*half), a)
					}
				}
				parts[i] = f.emit(v.Op, half, 0, args...)
			default:
				return v
			}
		}
		return f.emit(ir.Concat, v.size(), 0, parts[1], parts[0])
	}, nil)
}
