package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// tidyFlow merges straight-line blocks and removes those that do nothing.
func (f *Func) tidyFlow() {
	before := f.changed
	f.changed = false
	for _, b := range f.Blocks {
		if b.ID != 0 && len(b.Preds) == 0 {
			continue
		}
		for b.Kind == Goto && len(b.Succs[0].Preds) == 1 && b.Succs[0] != b {
			f.absorb(b, b.Succs[0])
		}
	}
	for _, b := range f.Blocks[1:] {
		switch {
		case len(b.Preds) == 0:
		case b.Kind == Goto && len(b.Values) == 0 && len(b.Phis) == 0 && b.Succs[0] != b:
			for _, p := range slices.Clone(b.Preds) {
				f.bypass(p, b, b.Succs[0])
			}
		case b.Kind == If:
			f.threadConstants(b)
			f.mergeSameComparison(b)
		}
	}
	if f.changed {
		f.order()
	}
	f.changed = f.changed || before
}

// absorb appends next, whose only predecessor is b, to b.
func (f *Func) absorb(b, next *Block) {
	for _, phi := range next.Phis {
		f.replace(phi, phi.Args[0])
	}
	for _, v := range next.Values {
		v.Block = b
	}
	b.Values = append(b.Values, next.Values...)
	b.takeEnding(next)
	*next = Block{ID: next.ID, Kind: Stop}
	f.changed = true
}

// bypass makes p go straight to target instead of through b, if that keeps its edges distinct.
func (f *Func) bypass(p, b, target *Block) bool {
	at := slices.Index(p.Succs, target)
	switch {
	case at < 0:
		target.addPredLike(p, b)
		p.replaceSucc(b, target)
		b.dropPred(p)
	case !target.sameArguments(p, b):
		return false
	case len(p.Succs) == 2:
		f.settle(p, target, SameOutcome)
	default:
		// The default must stay last.
		from := slices.Index(p.Succs, b)
		if from > at {
			from, at = at, from
			p.Succs[at] = target
		}
		p.Cases[at] = append(p.Cases[at], p.Cases[from]...)
		p.Succs, p.Cases = slices.Delete(p.Succs, from, from+1), slices.Delete(p.Cases, from, from+1)
		b.dropPred(p)
	}
	f.changed = true
	return true
}

// threadConstants routes a predecessor round b when b only tests a flag that the
// predecessor has just set, as in an unoptimised a && b.
func (f *Func) threadConstants(b *Block) {
	const maxTest = 2 // a cast and a comparison
	if len(b.Phis) != 1 || b.Phis[0].Uses != 1 || len(b.Values) > maxTest {
		return
	}
	phi, at := b.Phis[0], b.Control[0]
	for _, v := range slices.Backward(b.Values) {
		if v != at || v.Uses != 1 || !v.IsPure() {
			return
		}
		at = v.Args[0]
	}
	if at != phi {
		return
	}
	for _, p := range slices.Clone(b.Preds) {
		flag := phi.Args[b.PredIndex(p)]
		if !flag.IsConst() || p.ID >= b.ID {
			continue
		}
		if taken, ok := evaluateAt(b.Control[0], phi, flag.Imm); ok && !slices.Contains(p.Succs, b.succFor(taken)) {
			f.excuse(b, NeverTaken)
			f.bypass(p, b, b.succFor(taken))
		}
	}
}

// evaluateAt computes v, supposing that x is n.
func evaluateAt(v, x *Value, n uint64) (uint64, bool) {
	switch {
	case v == x:
		return n, true
	case v.IsConst():
		return v.Imm, true
	case v.Block == nil || !v.IsPure():
		return 0, false
	}
	var args [3]uint64
	for i, a := range v.Args {
		arg, ok := evaluateAt(a, x, n)
		if !ok {
			return 0, false
		}
		args[i] = arg
	}
	return ir.Eval(v.Op, v.size(), v.Args[0].size(), args[0], args[1], args[2], v.Imm)
}

// mergeSameComparison joins two branches on one comparison, such as x86's jp and jne.
func (f *Func) mergeSameComparison(b *Block) {
	if len(b.Preds) != 1 || b.Kind != If || len(b.Phis) > 0 || !isSpeculable(b) {
		return
	}
	p := b.Preds[0]
	if p.Kind != If {
		return
	}
	side := 1 - slices.Index(p.Succs, b)
	shared := p.Succs[side]
	own := slices.Index(b.Succs, shared)
	if own < 0 || !shared.sameArguments(p, b) {
		return
	}
	first, second := p.Control[0].resolved(), b.Control[0].resolved()
	if _, ok := combineRelations(ir.Or, first, second); !ok {
		return
	}
	f.current, f.pc = p, b.PC
	f.accountBranch(b, Combined)
	f.hoist(b, p)
	if side == 1 {
		first = f.emit(ir.BoolNot, 1, 0, first)
	}
	if own == 1 {
		second = f.emit(ir.BoolNot, 1, 0, second)
	}
	other := b.Succs[1-own]
	p.Control[0] = f.emit(ir.Or, 1, 0, first, second)
	p.Succs[0], p.Succs[1] = shared, other
	other.Preds[other.PredIndex(b)] = p
	shared.dropPred(b)
	*b = Block{ID: b.ID, Kind: Stop}
	f.changed = true
}

// isSpeculable reports whether b's values may run on paths that would not have run them.
func isSpeculable(b *Block) bool {
	return every(b.Values, func(v *Value) bool {
		mayTrap := v.Op >= ir.DivU && v.Op <= ir.RemWideS
		return v.IsPure() && !mayTrap
	})
}

func (f *Func) hoist(from, to *Block) {
	for _, v := range from.Values {
		v.Block = to
	}
	to.Values = append(to.Values, from.Values...)
	from.Values = nil
}
