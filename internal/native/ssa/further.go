package ssa

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/proto"
)

// A Further says which of a function's arguments a call may pass on although nothing names them.
// They follow the call's own arguments, and are where they were when the function was entered.
type Further struct {
	Ints, Floats []ir.Reg
	// Stack says that the stack arguments from StackOffset on follow too.
	Stack       bool
	StackOffset int
}

// Any reports whether there are such arguments.
func (x Further) Any() bool { return len(x.Ints) > 0 || len(x.Floats) > 0 || x.Stack }

// Further returns what one of f's calls may pass on unseen. A declaration of either function rules that out.
func (f *Func) Further(c *Call) (x Further) {
	conv, callee := f.Prototype.Convention, c.Prototype
	unnamedInRegisters := callee.Variadic && !c.MatchesFormat && !conv.VariadicOnStack
	if f.Prototype.Declared != nil || !unnamedInRegisters && (callee.Variadic || !c.IsOpen()) {
		return Further{}
	}
	if c.Named > 0 {
		return Further{} // it would follow those on the stack
	}
	own, after := proto.After(conv, f.Params), proto.After(conv, c.Params)
	// A parameter that is in its register and is not among the arguments has been judged a leftover, so the list ends there.
	run := func(left, unnamed []ir.Reg) []ir.Reg {
		n := 0
		for n < len(left) && c.Further.Has(left[n]) && slices.Contains(unnamed, left[n]) {
			n++
		}
		return left[:n]
	}
	x.Ints, x.Floats = run(after.IntsLeft(), own.IntsLeft()), run(after.FloatsLeft(), own.FloatsLeft())
	if c.FurtherOnStack && len(x.Ints) == len(after.IntsLeft()) && after.StackUsed() >= own.StackUsed() {
		x.Stack, x.StackOffset = true, after.StackUsed()
	}
	return x
}

// IsOpen reports whether the callee may take more than its prototype lists, so that the call's own code has a say.
func (c *Call) IsOpen() bool {
	p := c.Prototype
	return p.Unknown || p.Variadic || (c.Extends || c.mayBeVariadic()) && p.Declared == nil
}
