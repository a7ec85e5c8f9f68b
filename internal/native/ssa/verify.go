package ssa

import (
	"fmt"
	"slices"

	"rea/internal/native/ir"
)

// Verify checks the invariants that every pass must keep.
func (f *Func) Verify() error {
	position := map[*Value]int{}
	for _, b := range f.Blocks {
		for i, v := range slices.Concat(b.Phis, b.Values) {
			position[v] = i
			if v.Block != b {
				return fmt.Errorf("%v is in b%d but does not say so", v, b.ID)
			}
		}
	}
	available := func(a *Value, b *Block, at int) bool {
		if a.Block == nil || a.forward != nil {
			return a.forward == nil
		}
		i, placed := position[a]
		return placed && a.Block.Dominates(b) && (a.Block != b || i < at)
	}
	for _, b := range f.Blocks {
		for i, succ := range b.Succs {
			if succ.PredIndex(b) < 0 || slices.Index(b.Succs, succ) != i {
				return fmt.Errorf("the edge from b%d to b%d is one-sided or doubled", b.ID, succ.ID)
			}
		}
		for _, phi := range b.Phis {
			if len(phi.Args) != len(b.Preds) {
				return fmt.Errorf("%v has %d arguments for %d predecessors", phi, len(phi.Args), len(b.Preds))
			}
			for i, a := range phi.Args {
				if !available(a, b.Preds[i], len(position)) || a.Size != phi.Size {
					return fmt.Errorf("%v cannot take %v", phi, a)
				}
			}
		}
		for _, v := range b.Values {
			if !every(v.Args, func(a *Value) bool { return available(a, b, position[v]) }) || !sizesAgree(v) {
				return fmt.Errorf("%v = %s:%d cannot take %v", v, v.OpName(), v.Size, v.Args)
			}
		}
		if slices.ContainsFunc(b.Control, func(a *Value) bool { return !available(a, b, len(position)) }) {
			return fmt.Errorf("b%d cannot end with %v", b.ID, b.Control)
		}
	}
	return nil
}

func sizesAgree(v *Value) bool {
	switch {
	case v.Op >= ir.Add && v.Op <= ir.Xor, v.Op >= ir.FAdd && v.Op <= ir.FMulAdd:
		return !slices.ContainsFunc(v.Args, func(a *Value) bool { return a.Size != v.Size })
	case v.Op.IsCompare(), v.Op.IsFloatCompare(), v.Op == ir.Concat:
		return v.Args[0].Size == v.Args[1].Size
	case v.Op == ir.Select:
		return v.Args[1].Size == v.Size && v.Args[2].Size == v.Size
	case v.Op == ir.Store:
		return v.Args[1].Size == v.Size
	case v.Op == ir.Extract:
		return v.Imm+uint64(v.Size) <= uint64(v.Args[0].Size)
	}
	return true
}
