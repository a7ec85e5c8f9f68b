package proto

import "rea/internal/native/ir"

// findHiddenParams notes, for each function, the register that it may pass on to a callee of
// unknown arity without showing it as a parameter. In
//
//	int top(int a, int b) { return imported(a, b) + 1; }
//
// no instruction names a or b, so top seems to take nothing, and so does a function that only calls top.
func (t *solver) findHiddenParams(order []*summary) {
	// A register that some caller leaves without a value is no parameter.
	unset := make([]mask, len(t.summaries))
	for _, s := range order {
		for _, c := range s.calls {
			if c.callee != nil {
				unset[c.callee.fn.Index()] |= ^c.valid
			}
		}
	}
	for _, s := range order {
		var passed mask
		for _, c := range s.calls {
			if c.unknown() {
				passed |= c.untouched & t.nextArgument(s.conv, c.needs) &^ c.target
			} else if c.callee != nil {
				passed |= c.untouched & c.callee.hidden
			}
		}
		doesNothingElse := len(s.nodes) == 1 && s.nodes[0].def == 0
		s.dispatches = doesNothingElse && len(s.calls) == 1 && s.calls[0].unknown()
		s.hidden = passed & t.nextArgument(s.conv, s.params) &^ unset[s.fn.Index()]
	}
}

// nextArgument returns the integer argument register after those in taken, if there is one.
func (t *solver) nextArgument(conv *convention, taken mask) mask {
	next := highest(conv.IntArgs, t.regs.setOf(taken))
	if next == len(conv.IntArgs) {
		return 0
	}
	return t.regs.maskOf(ir.Regs(conv.IntArgs[next]))
}

// mayLackArguments reports whether c's callee may take more than its recovered prototype says, and c seems to give it.
func (c *call) mayLackArguments() bool {
	return c.callee.failed || c.callee.dispatches || c.callee.hidden&(c.untouched|c.offered) != 0
}
