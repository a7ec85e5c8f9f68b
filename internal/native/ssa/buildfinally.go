package ssa

import (
	"slices"

	"rea/internal/native/program"
)

// A __finally block that its function calls works on that function's locals, so it is built in place of the call.

// cutUp cuts a block before each instruction that has edges, if it is to be guarded, and puts
// a copy of each __finally block in place of its call. It returns the last piece.
func (x *funcletBuilder) cutUp(block *Block, guarded bool) *Block {
	source, plan := x.source[block], x.Plan.Funclets
	first, _ := slices.BinarySearch(plan.Cuts, source.Start())
	end, _ := slices.BinarySearch(plan.Cuts, source.End())
	for _, pc := range plan.Cuts[first:end] {
		switch finally := plan.FinallyCalls[pc]; {
		case finally.Exists() && source.Function() == x.Source:
			rest := x.cutAt(block, pc)
			call, _ := x.Program.Code.At(pc)
			_, x.source[rest] = x.source[rest].Split(call.After().PC)
			block.Succs, rest.Preds = nil, nil
			x.insertCopy(finally, pc, block, rest)
			block = rest
		case guarded && x.Plan.EdgesOf(pc) != nil:
			rest := x.cutAt(block, pc)
			block.Kind, block.PC = Guard, pc
			block = rest
		}
	}
	return block
}

// insertCopy puts fn's blocks between two others, in place of the call at pc.
func (x *funcletBuilder) insertCopy(fn program.Function, pc uint64, before, after *Block) {
	moveSP := func(by int) *Block {
		return x.step(Goto, pc, func() { x.put(x.Spec.SP, 0, x.offset(x.get(x.Spec.SP, 0, x.word), int64(by))) })
	}
	enter, leave := moveSP(-x.Spec.ReturnAddressSize()), moveSP(x.Spec.ReturnAddressSize())
	copies := make([]*Block, fn.NumBlocks())
	for i, source := range fn.Blocks() {
		copies[i] = x.newBlock(Goto, source.Start())
		x.source[copies[i]] = source.InCaller()
	}
	for i, source := range fn.Blocks() {
		for _, succ := range slices.Compact(slices.Clone(source.Succs())) {
			link(copies[i], copies[succ])
		}
		switch {
		case source.InCaller().EndsFunclet():
			link(copies[i], leave)
		case len(copies[i].Succs) == 0:
			copies[i].Kind = Stop
		case len(copies[i].Succs) == 2:
			copies[i].Kind = If
		}
		x.cutUp(copies[i], x.Plan.EdgesOf(pc) != nil)
	}
	link(before, enter)
	link(enter, copies[0])
	link(leave, after)
}

// callerOf returns the function whose table describes the call at pc, and whether that knows it as a jump.
func (b *builder) callerOf(pc uint64, tail bool) (program.Function, bool) {
	source := b.source[b.current]
	if !source.Exists() || source.Function() == b.Source {
		return b.Source, tail
	}
	w, _ := b.Program.Code.At(pc)
	return source.Function(), !w.Inst.IsCall()
}
