package ssa

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

// gcc passes a long double that is in memory with two pushes, and frees them with two pops:
//
//	push [rsp+0x18]; push [rsp+0x18]; call printf; pop r8; pop r9

// isPop reports whether a load is by an instruction that also moves the stack pointer, on a CPU whose compilers
// pop only to discard or to restore. What it reads is not the function's own data.
func (f *Func) isPop(load *Value) bool {
	block := f.Source.BlockHolding(load.PC)
	if !f.Program.Platform.Habits.PadsWithPushes || !block.Exists() {
		return false
	}
	var code ir.Builder
	w := block.Walk()
	return w.Seek(load.PC) && w.Lift(&code) &&
		slices.ContainsFunc(code.Ops, func(op ir.Op) bool { return op.Code == ir.Put && op.Reg == f.Spec.SP })
}

// alignsExtended reports whether the convention aligns an x87 argument to two words, and an offset is so aligned.
func (f *Func) alignsExtended(at int) bool {
	conv := f.Prototype.Convention
	_, align := conv.Platform.Model.Storage(ctype.Extended)
	return conv.X87 != ir.NoReg && align == 2*f.word && at%align == 0 && conv.Placer().PutsOnStack(ctype.Extended)
}

// startsExtended reports whether the words that are stored from an offset on are a copy of an x87 number.
func (f *Func) startsExtended(stored map[int]*Value, at int) bool {
	low := stored[at]
	isPair := low != nil && low.size() == f.word && stored[at+f.word] != nil
	if !isPair || !f.alignsExtended(at) {
		return false
	}
	if low.Op == ir.Extract {
		return low.Args[0].size() == extendedSize
	}
	if low.Op != ir.Load {
		return false
	}
	found := false
	f.Each(func(v *Value) {
		isAccess := v.Op == ir.Load && v.size() == extendedSize || v.Op == ir.Store && v.Args[1].size() == extendedSize
		found = found || isAccess && v.Args[0].resolved() == low.Args[0].resolved()
	})
	return found
}

// padsExtended reports whether the word at an offset is only left out to align an x87 number after it.
func (f *Func) padsExtended(stored map[int]*Value, at int) bool {
	next := stored[at+f.word]
	if !f.alignsExtended(at+f.word) || stored[at] != nil || next == nil {
		return false
	}
	// Two words after a gap are one too, since nothing else is aligned so.
	return next.size() == extendedSize || stored[at+2*f.word] != nil
}
