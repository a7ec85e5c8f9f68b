package ssa

import (
	"cmp"
	"slices"
	"sort"

	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// Dropped returns addresses in the code that the entry reaches, but that the passes took to be
// unreachable: where each such branch leads, and each call that is gone. What only the compiler
// asked for, such as a check of the stack protector, is not listed.
func (f *Func) Dropped() []uint64 {
	kept := map[uint64]bool{}
	f.Each(func(v *Value) {
		if v.Op == ir.Call {
			kept[v.PC] = true
		}
	})
	dropped := slices.Clone(f.cutOff)
	for _, call := range f.calls {
		lookedUpThreadLocal := call.Op == ir.Undef
		if !kept[call.PC] && !lookedUpThreadLocal {
			dropped = append(dropped, call.PC)
		}
	}
	slices.Sort(dropped)
	if len(dropped) == 0 || len(f.certain) == 0 {
		return slices.Compact(dropped)
	}
	possible := f.possibleCode()
	return slices.DeleteFunc(slices.Compact(dropped), func(address uint64) bool {
		after := sort.Search(len(possible), func(i int) bool { return possible[i].Start() > address })
		return after == 0 || address >= possible[after-1].End()
	})
}

// noteCertainBranch records a condition that is constant before any call, or by what its own block does since
// the last. It rests on nothing that was assumed of a callee, so the code on its other side is truly dead.
func (b *builder) noteCertainBranch(condition *Value, source program.Block) {
	if !condition.IsConst() || source.Exit() != program.Branches || len(b.calls) > 0 && !needsNoEarlierValue(b.code.Ops) {
		return
	}
	if b.certain == nil {
		b.certain = map[uint64]int32{}
	}
	b.certain[source.Start()] = source.Succs()[0]
	if condition.Is(0) {
		b.certain[source.Start()] = source.Succs()[1]
	}
}

// needsNoEarlierValue reports whether the last of a block's operations depends on no register from before
// the block, or from before a call.
func needsNoEarlierValue(ops []ir.Op) bool {
	needed := make([]bool, len(ops))
	needed[len(ops)-1] = true
	var wanted ir.RegSet
	for i, op := range slices.Backward(ops) {
		switch {
		case op.Code == ir.Call, op.Code == ir.Syscall:
			return wanted.Empty()
		case op.Code == ir.Put && wanted.Has(op.Reg) && op.Offset == 0:
			needed[i], wanted = true, wanted.Without(op.Reg)
		case op.Code == ir.Get && needed[i]:
			wanted = wanted.With(op.Reg)
		}
		for _, ref := range [...]ir.Ref{op.A, op.B, op.C} {
			if needed[i] && ref >= 0 {
				needed[ref] = true
			}
		}
	}
	return wanted.Empty()
}

// possibleCode returns, by address, the blocks that the entry reaches when certain branches go their one way.
func (f *Func) possibleCode() []program.Block {
	var blocks []program.Block
	seen := make([]bool, f.Source.NumBlocks())
	for work := []int32{0}; len(work) > 0; work = work[1:] {
		if seen[work[0]] {
			continue
		}
		seen[work[0]] = true
		b := f.Source.Block(int(work[0]))
		blocks = append(blocks, b)
		if only, ok := f.certain[b.Start()]; ok {
			work = append(work, only)
		} else {
			work = append(work, b.Succs()...)
		}
	}
	slices.SortFunc(blocks, func(a, b program.Block) int { return cmp.Compare(a.Start(), b.Start()) })
	return blocks
}

// decide turns b, a branch whose condition is known, into a jump to its successor number taken.
func (f *Func) decide(b *Block, taken int) {
	other := b.Succs[1-taken]
	f.goTo(b, b.Succs[taken])
	if len(other.Preds) == 0 && other.doesSomething() {
		f.cutOff = append(f.cutOff, other.Start)
	}
}

// doesSomething reports whether b has an effect of its own or chooses a result.
// A lone trap only restates that b is unreachable.
func (b *Block) doesSomething() bool {
	matters := func(v *Value) bool { return v.HasEffect() && v.Op != ir.Trap }
	return b.Kind == Return || slices.ContainsFunc(b.Values, matters)
}

// HasCanary reports whether the function reads the stack protector's secret.
func (f *Func) HasCanary() bool { return f.leaves[leaf{Canary, uint8(f.word), 0}] != nil }

// isStackResult reports whether a Go function only writes a cell of its caller's frame, other than to spill a parameter.
func (f *Func) isStackResult(c *cell) bool {
	isGo := f.Source.Go() || f.Program.Platform.Go == nil && f.Program.CompiledByGo()
	if !isGo || c.Start < int64(f.word) || len(c.loads) > 0 {
		return false
	}
	return slices.ContainsFunc(c.stores, func(store *Value) bool { return !isParam(store.Args[1]) })
}
