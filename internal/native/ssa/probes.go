package ssa

import (
	"cmp"
	"slices"

	"rea/internal/native/abi"
	"rea/internal/native/ir"
)

// skipProbes takes out the loops of -fstack-clash-protection, which lower the stack pointer a page at a time
// and touch each page. The stack pointer goes straight to where the loop ends.
func (f *Func) skipProbes() {
	for {
		var loop *probeLoop
		for _, mark := range f.valuesOf(SetSP) {
			loop = cmp.Or(loop, findProbeLoop(mark.Args[0]))
		}
		if loop == nil || !f.step(func(f *Func) { f.skipProbeLoop(loop) }) {
			return
		}
		f.fold()
		f.step(func(f *Func) { f.addRemainder(loop.limit) })
	}
}

// A probeLoop steps sp from start. In its last turn sp is limit plus beyond.
type probeLoop struct {
	sp, start, limit *Value
	beyond           int64
	blocks           []*Block
}

func (f *Func) skipProbeLoop(loop *probeLoop) {
	for _, b := range loop.blocks {
		f.dropValues(b, Housekeeping, func(v *Value) bool { return v.Op == ir.Store })
	}
	if moved := unadjusted(loop.limit); moved.Op == ir.Sub {
		makeAllocation(moved, loop.start)
	} else if moved.Op == Alloca {
		moved.startFrom(loop.start)
	}
	// A test before the loop skips it when there is less than a page, and the limit is then the start.
	isEnd := func(a *Value) bool { return a == loop.start || loop.sp.isBaseOf(a) }
	ends := map[*Value]int64{loop.sp: 0}
	for _, phi := range f.valuesOf(Phi) {
		at := slices.IndexFunc(phi.Args, loop.sp.isBaseOf)
		if phi != loop.sp && at >= 0 && every(phi.Args, isEnd) && loop.limit.isKnownIn(phi.Block) {
			ends[phi] = offsetOf(phi.Args[at])
		}
	}
	f.reshapePhis(func(phi *Value) *Value {
		if offset, ok := ends[phi]; ok {
			return f.offset(loop.limit, offset+loop.beyond)
		}
		return nil
	})
	header := loop.blocks[0]
	if len(loop.blocks) > 1 { // the only mark is in the block that goes
		f.emitIn(header, SetSP, 0, 0, loop.sp.resolved())
	}
	exit := slices.IndexFunc(header.Succs, func(b *Block) bool { return !slices.Contains(loop.blocks, b) })
	f.settle(header, header.Succs[exit], Housekeeping)
	f.order()
}

// addRemainder makes one allocation of the whole pages that gcc's loop takes and of the rest, which it takes next.
func (f *Func) addRemainder(pages *Value) {
	if pages.Op != Alloca {
		return
	}
	users := f.Users()[pages.ID]
	at := slices.IndexFunc(users, func(u *Value) bool { return u.Op == Alloca && u.Args[1] == pages })
	page := uint64(1) << lowZeros(pages.Args[0])
	if at < 0 || !abi.IsProbeStep(-int64(page)) || users[at].Args[0].Max() >= page {
		return
	}
	rest := users[at]
	f.before(rest, func() { rest.Args[0] = f.sumOfParts(pages.Args[0], rest.Args[0]) })
	rest.Args[1] = pages.Args[1]
	rest.Imm += pages.Imm
	for _, u := range users {
		switch u.Op {
		case SetSP:
			u.Op = ir.Undef
		case ir.Call: // the limit is still in its register
			for i, p := range u.Call.Params {
				if u.Args[1+i] == pages && u.Call.Doubtful.Has(p.Reg()) {
					u.Args[1+i] = f.undef(f.word)
				}
			}
		}
	}
	f.dropProbesOf(rest)
	f.changed = true
}

// sumOfParts adds two sizes, which are usually the high and the low bits of one.
func (f *Func) sumOfParts(x, y *Value) *Value {
	size, high := maskedBits(x)
	if same, low := maskedBits(y); same == size && high&low == 0 {
		return f.binaryConst(ir.And, f.resize(size, f.word), high|low)
	}
	return f.binary(ir.Add, x, y)
}

// maskedBits returns v as the bits of another value that a mask keeps.
func maskedBits(v *Value) (*Value, uint64) {
	mask := v.mask()
	for {
		switch {
		case v.Op == ir.And && v.Args[1].IsConst():
			mask &= v.Args[1].Imm
		case v.Op == ir.ZeroExt || v.isTruncation():
			mask &= v.Args[0].mask()
		default:
			return v, mask
		}
		v = v.Args[0]
	}
}

// isKnownIn reports whether v has been computed when b starts.
func (v *Value) isKnownIn(b *Block) bool {
	return v.Block == nil || v.Block != b && v.Block.Dominates(b)
}

// findProbeLoop returns the loop of which next is the step, or nil.
func findProbeLoop(next *Value) *probeLoop {
	sp, step := next.SplitOffset()
	if sp.Op != Phi || len(sp.Args) != 2 || !abi.IsProbeStep(step) || !slices.Contains(sp.Args, next) {
		return nil
	}
	back := slices.Index(sp.Args, next)
	header, latch := sp.Block, sp.Block.Preds[back]
	loop := &probeLoop{sp: sp, start: sp.Args[1-back], blocks: []*Block{header}}
	if latch != header {
		loop.blocks = append(loop.blocks, latch)
	}
	isOnePath := latch == header || latch.Kind == Goto && len(latch.Preds) == 1 && latch.Preds[0] == header
	if !isOnePath || header.Kind != If || !header.Control[0].Op.IsCompare() {
		return nil
	}
	onlyProbes := func(v *Value) bool {
		return !v.HasEffect() || v.Op == SetSP || v.Op == ir.Store && sp.isBaseOf(v.Args[0])
	}
	if !every(header.Values, onlyProbes) || !every(latch.Values, onlyProbes) {
		return nil
	}
	tested, limit := header.Control[0].Args[0], header.Control[0].Args[1]
	if !sp.isBaseOf(tested) {
		tested, limit = limit, tested
	}
	loop.limit, loop.beyond = limit.SplitOffset()
	loop.beyond -= offsetOf(tested)
	if !sp.isBaseOf(tested) || !loop.limit.isKnownIn(header) {
		return nil
	}
	return loop
}

// dropIdleProbes drops `or qword [rsp], 0`, which writes back what it reads.
func (f *Func) dropIdleProbes() {
	f.walk(func(v *Value) *Value {
		if v.Op != ir.Store {
			return v
		}
		address, x := v.Args[0], v.Args[1]
		if x.Op == ir.Load && x.PC == v.PC && x.Args[0] == address && isOnStack(address) {
			f.account(v, Housekeeping)
			return nil
		}
		return v
	}, nil)
}

// isOnStack reports whether an address is plainly computed from the stack pointer.
func isOnStack(address *Value) bool {
	base := unadjusted(address)
	if base.Op == ir.Add { // the last page of an allocation
		return isOnStack(base.Args[0]) || base.Args[1].Op == Alloca
	}
	return base.Op == Local || base.Op == Alloca || base.Op == Phi && slices.ContainsFunc(base.Args, isLocalOrAllocation)
}

func isLocalOrAllocation(v *Value) bool { return v.Op == Local || unadjusted(v).Op == Alloca }

// dropProbesOf drops the stores of zero with which gcc ends an allocation on AArch64: one at once
// at its start, and one further in that is all that a branch does.
func (f *Func) dropProbesOf(allocation *Value) {
	dropFirst := func(b *Block, from int, onlyEffect bool) {
		at := slices.IndexFunc(b.Values[from:], func(v *Value) bool { return v.HasEffect() && v.Op != SetSP })
		if at < 0 {
			return
		}
		at += from
		v := b.Values[at]
		isProbe := v.Op == ir.Store && v.Args[1].Is(0) && allocation.isBaseOf(v.Args[0])
		if isProbe && (onlyEffect && at == len(b.Values)-1 || !onlyEffect && v.Args[0] == allocation) {
			f.account(v, Housekeeping)
			b.Values = slices.Delete(b.Values, at, at+1)
		}
	}
	b := allocation.Block
	if f.Spec.CallPushes() || b.Kind != If {
		return
	}
	dropFirst(b, slices.Index(b.Values, allocation), false)
	for i, side := range b.Succs {
		if side.Kind == Goto && len(side.Preds) == 1 && side.Succs[0] == b.Succs[1-i] {
			dropFirst(side, 0, true)
		}
	}
}
