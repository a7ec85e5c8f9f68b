package program

import (
	"slices"

	"rea/internal/native/ir"
)

// On 32-bit Windows, a catch block and the code at which its function then goes on lie within that function,
// and only pointers lead to them. The block is entered like a function. The rest is a part of the one before it.

// resumedFunction returns the function that the guess d.all[i] is such a part of, or nil.
func (e *explorer) resumedFunction(i int) *candidate {
	if !e.Platform.Habits.LinksHandlersOnStack || !e.borrowsFrame(e.all[i]) || !e.leavesBorrowedFrame(e.all[i]) {
		return nil
	}
	const mostHandlers = 64
	for _, c := range slices.Backward(e.all[max(i-mostHandlers, 0):i]) {
		switch {
		case len(c.blocks) > 0 && e.registersHandlers(c):
			return c
		case c.origin != guessed:
			return nil
		}
	}
	return nil
}

// resumesAfterCatch reports whether a guess that c runs into is such a part of c, rather than c's owner.
func (e *explorer) resumesAfterCatch(part, c *candidate) bool {
	return e.Platform.Habits.LinksHandlersOnStack && part.origin == guessed && part.entry > c.entry && e.registersHandlers(c)
}

// eachOperations calls visit with the operations of each of c's instructions, until it reports false.
func (e *explorer) eachOperations(c *candidate, visit func(ops []ir.Op) bool) {
	var code ir.Builder
	for _, b := range c.blocks {
		for w := e.Code.Walk(b.place(), b.end); w.Lift(&code); code.Reset() {
			if !visit(code.Ops) {
				return
			}
		}
	}
}

func hasOperation(ops []ir.Op, code ir.Opcode, r ir.Reg) bool {
	return slices.ContainsFunc(ops, func(op ir.Op) bool { return op.Code == code && op.Reg == r })
}

// borrowsFrame reports whether c uses the frame pointer before anything could have set it.
func (e *explorer) borrowsFrame(c *candidate) (borrows bool) {
	frame := e.Platform.C.BorrowedFrame
	e.eachOperations(c, func(ops []ir.Op) bool {
		loads := slices.ContainsFunc(ops, func(op ir.Op) bool { return op.Code == ir.Load })
		saves := hasOperation(ops, ir.Put, e.spec.SP) && !loads
		calls := len(ops) > 0 && ops[len(ops)-1].Code == ir.Call
		reads := hasOperation(ops, ir.Get, frame)
		borrows = reads && !saves
		return !reads && !calls && !hasOperation(ops, ir.Put, frame)
	})
	return borrows
}

// registersHandlers reports whether c's prologue names a table of handlers.
func (e *explorer) registersHandlers(c *candidate) bool {
	return c.registered != 0
}

// leavesBorrowedFrame reports whether c takes down the frame, with mov esp, ebp or leave.
func (e *explorer) leavesBorrowedFrame(c *candidate) (leaves bool) {
	frame, sp := e.Platform.C.BorrowedFrame, e.spec.SP
	e.eachOperations(c, func(ops []ir.Op) bool {
		leaves = hasOperation(ops, ir.Put, sp) && hasOperation(ops, ir.Get, frame) && !hasOperation(ops, ir.Get, sp)
		return !leaves
	})
	return leaves
}
