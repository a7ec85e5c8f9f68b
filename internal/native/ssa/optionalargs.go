package ssa

import (
	"slices"

	"rea/internal/native/abi"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
)

// This file settles the arguments of an unknown function where each function has its own convention,
// as on 32-bit Windows.

// addOptional adds the registers of thiscall, fastcall and vectorcall.
func (b *builder) addOptional(c *Call) {
	conv := c.Prototype.Convention
	if !c.Prototype.Unknown || len(c.Prototype.Params) > 0 || conv.Positional {
		return
	}
	for _, r := range conv.OptionalArgs {
		// The first may be the object whose method is called, which only the target's value shows.
		if c.Prepared.Has(r) || r == conv.OptionalArgs[0] && c.Valid.Has(r) {
			c.Params = append(c.Params, proto.Scalar{Slot: abi.InRegister(r, b.word, false)})
		}
	}
	for _, r := range conv.ExtraFloatArgs {
		if c.Prepared.Has(r) {
			c.Params = append(c.Params, proto.Scalar{Slot: abi.InRegister(r, doubleSize, true)})
		}
	}
}

// settleOptional reports whether it has given the call all its arguments.
func (f *Func) settleOptional(call, sp *Value, stored map[int]*Value) bool {
	c := call.Call
	conv := c.Prototype.Convention
	if !conv.CalleesMayPop || !c.Prototype.Unknown {
		return false
	}
	if len(c.Prototype.Params) == 0 {
		call.dropUnlessMethod(stored[0])
	}
	if c.Pops == 0 {
		return false
	}
	// The callee is given all that it removes from the stack.
	placer := proto.After(conv, c.Params)
	for at := placer.StackUsed(); at < c.Pops; {
		slot := abi.OnStack(at, f.word)
		if v := stored[at]; v != nil && v.size() == doubleSize && at+doubleSize <= c.Pops {
			slot = abi.OnStack(at, doubleSize)
			slot.Float = v.IsFloat()
		}
		f.addStackArgument(call, proto.Scalar{Slot: slot}, sp)
		at += slot.Size
	}
	return true
}

// dropUnlessMethod removes the register of thiscall from a call that is not seen to prepare it, unless it holds
// the object whose table gives the target. COM's methods take that object as the first on the stack instead.
func (v *Value) dropUnlessMethod(firstOnStack *Value) {
	c := v.Call
	if len(c.Params) == 0 || c.Prepared.Has(c.Params[0].Reg()) {
		return
	}
	object, target := v.Args[1].resolved(), v.Args[0].resolved()
	if target.Op == ir.Load && object != firstOnStack {
		table, _ := target.Args[0].resolved().SplitOffset()
		if table.Op == ir.Load && table.Args[0].resolved() == object {
			return
		}
	}
	c.Params, v.Args = c.Params[1:], slices.Delete(v.Args, 1, 2)
}
