package proto

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// A function may pass on arguments that none of its instructions names. In
//
//	int top(struct o *o, int x, int y) { return o->fn(o, x, y); }
//
// nothing shows x or y, so top seems to take only o, and so does a function that only calls top.
// This file finds where that may happen.

// A further is a set of places for arguments beyond those that are shown.
type further struct {
	regs  mask
	stack bool // the stack, from the end of the arguments that are shown
}

func (f further) union(g further) further { return further{f.regs | g.regs, f.stack || g.stack} }

// accepts returns where c's callee may take arguments, besides its known parameters.
func (c *call) accepts(conv *convention) further {
	switch {
	case c.variadic() && conv.VariadicOnStack:
		return further{stack: true}
	case c.variadic():
		return further{conv.args, true}
	case c.callee != nil:
		return c.callee.handsOn
	}
	return c.declared.more
}

// findHandedOn notes, for each function and each of its calls, the arguments that it may pass on unseen.
func (t *solver) findHandedOn(order []*summary, spread func(step func(*summary, func(*summary))) func()) {
	// A register that some caller leaves without a value is no parameter. But a linker may have merged wrappers that
	// only jump and differ in nothing but that, so such a one takes what any caller sets for it.
	offered := make([]mask, len(t.summaries))
	for _, s := range order {
		for i := range s.calls {
			if c := &s.calls[i]; c.callee != nil && len(c.callee.nodes) == 1 {
				offered[c.callee.fn.Index()] |= c.extras & c.idleExtras
			}
		}
	}
	spread(func(s *summary, touch func(*summary)) {
		given := further{^s.unset | offered[s.fn.Index()], true}
		passed := t.handedOnBy(s, given)
		if passed != (further{}) {
			named := t.mayBeGiven(s)
			if narrowed := (further{given.regs & named.regs, named.stack}); narrowed != given {
				passed = t.handedOnBy(s, narrowed)
			}
		}
		handsOn := s.handsOn.union(passed)
		if handsOn != s.handsOn {
			s.handsOn = handsOn
			s.touchCallers(touch)
		}
	})()
	for _, s := range order {
		s.forwards |= s.handsOn.regs
		s.passStackOn()
	}
	t.noteOffers()
	t.offerNamed()
}

// passStackOn makes a parameter of each stack slot up to the last that s reads or replaces, if it hands them all on.
func (s *summary) passStackOn() {
	if !s.handsOn.stack {
		return
	}
	end := s.conv.StackArgs
	if n := len(s.stack); n > 0 {
		end = roundUp(int(s.stack[n-1].end()), s.conv.Word())
	}
	s.padStack(end, s.stackWritten, s.conv.Word())
	for i := range s.stack {
		s.stack[i].unused = false
	}
}

// handedOnBefore returns the registers that s hands on, and that come before one of its parameters. They are parameters too.
func (t *solver) handedOnBefore(s *summary, params mask) (before mask) {
	if s.handsOn.regs == 0 {
		return 0
	}
	conv, read := s.conv, t.regs.setOf(t.positionsOf(s.conv, params))
	ints := highest(conv.IntArgs, read)
	if len(s.stack) > 0 && !s.stack[0].float {
		ints = len(conv.IntArgs)
	}
	before = t.regs.maskOf(ir.Regs(conv.IntArgs[:ints]...))
	before |= t.regs.maskOf(ir.Regs(conv.FloatArgs[:highest(conv.FloatArgs, read)]...))
	takenByFloats := t.positionsOf(conv, params) &^ params
	return before & s.handsOn.regs &^ takenByFloats
}

// passesFloatBack reports whether s returns what an unknown callee does, and its callers show that to be a float.
func (s *summary) passesFloatBack(f resultFlow) bool {
	floats := (s.conv.floatResults | s.conv.x87) & f.unknown & f.defined
	return s.used != 0 && s.used&^floats == 0 && f.purposeful&s.conv.intResults == 0
}

// isExtensible reports whether a call of s may give it more than its parameters. That is left out where the
// address of a result has a place of its own, or the callee pops, since C would then place the others differently.
func (s *summary) isExtensible() bool {
	handsOn := s.handsOn.regs&^s.params != 0 || s.handsOn.stack
	return handsOn && !s.conv.CalleesMayPop && s.pops == 0 && (s.conv.ExtraArgsLead || s.params&s.conv.extra == 0)
}

// exportable returns the part of f that C can pass on. Where callees may pop, one word too many would upset the stack.
func (t *solver) exportable(f further) further {
	if t.native.CalleesMayPop {
		return further{}
	}
	return f
}

// handedOnBy settles what each of s's calls may pass on, given where s may have been given arguments, and returns all of it.
func (t *solver) handedOnBy(s *summary, given further) (passed further) {
	if s.fn.Go() {
		return further{}
	}
	for i := range s.calls {
		c := &s.calls[i]
		if c.callee != nil && !c.variadic() {
			c.needs = c.extras & c.callee.handsOn.regs &^ c.callee.params
			c.doubtful = c.needs &^ c.idleExtras
		}
		c.further = t.furtherAt(s, c, given)
		passed = passed.union(c.further)
	}
	if s.makesSyscall && s.fn.Exported() {
		// The kernel reads registers that the C library's wrappers leave as they come.
		passed.regs |= t.regs.maskOf(ir.Regs(s.conv.IntArgs...))
	}
	return passed
}

// furtherAt returns the places after c's own arguments that still hold what s was given.
func (t *solver) furtherAt(s *summary, c *call, given further) further {
	conv, accepted := s.conv, c.accepts(s.conv)
	if accepted == (further{}) || s.variadic || c.variadic() && t.formatOf(c).isFormat {
		return further{}
	}
	shown, _ := c.params()
	reaching := c.untouched & accepted.regs & given.regs &^ c.target
	ints, reachesLast := t.runAfter(conv.IntArgs, t.positionsOf(conv, shown), reaching)
	f := further{regs: ints}
	// With positions, C cannot receive a register of either class. A count of floats says all about those.
	if !conv.Positional && (!c.variadic() || c.floats < 0) {
		floats, _ := t.runAfter(conv.FloatArgs, shown, reaching)
		f.regs |= floats
	}
	// C only puts an integer on the stack once the registers are full.
	reachesStack := reachesLast || conv.VariadicOnStack && c.variadic()
	f.stack = c.tail && accepted.stack && given.stack && reachesStack
	return f
}

// runAfter returns the registers of reaching that follow the last of shown in a class without a gap, and reports
// whether no register of the class is then left.
func (t *solver) runAfter(order []ir.Reg, shown, reaching mask) (run mask, reachesLast bool) {
	for _, r := range order[highest(order, t.regs.setOf(shown)):] {
		if reaching&t.regs.bit[r] == 0 {
			return run, false
		}
		run |= t.regs.bit[r]
	}
	return run, true
}

// positionsOf adds to some argument registers the integer ones that their floats use up.
func (t *solver) positionsOf(conv *convention, regs mask) mask {
	for i, r := range conv.FloatArgs {
		if conv.Positional && i < len(conv.IntArgs) && regs&t.regs.bit[r] != 0 {
			regs |= t.regs.bit[conv.IntArgs[i]]
		}
	}
	return regs
}

// within limits what seems to be prepared for an unknown callee to what it may take.
func (t *solver) within(conv *convention, c *call, f argumentFlow, guess mask) mask {
	if c.variadic() || c.declared == conv.unknown || c.special() != notSpecial {
		return guess
	}
	// Code does not show an argument that it never reads, so one that the caller plainly sets is kept.
	plainlySet := guess & f.unread & f.written & t.regs.maskOf(c.shown().ignorable)
	last := t.regs.setOf(guess&c.declared.more.regs | plainlySet)
	accepted := conv.uppers
	if len(c.declared.proto.Params) == 0 {
		accepted |= conv.extra
	}
	for _, order := range [2][]ir.Reg{conv.IntArgs, conv.FloatArgs} {
		accepted |= t.regs.maskOf(ir.Regs(order[:highest(order, last)]...))
	}
	return guess & accepted &^ c.declared.params
}

// mayLackArguments reports whether c's callee may take more than its recovered prototype says, and c seems to give it.
func (c *call) mayLackArguments() bool {
	callee := c.callee
	onStack := callee.handsOn.stack && callee.conv.StackOnly()
	return callee.failed || onStack || (c.further.regs|c.needs)&^callee.params != 0
}

// describeMore adds to a function's row what it may take besides its parameters.
func (t *solver) describeMore(s *summary, row *prototypeRow) {
	row.handsOn, row.takesStack = s.handsOn, s.takesStack
	isOpaque := func(b program.Block) bool { return b.Exit() == program.Unresolved || b.Exit() == program.Undecodable }
	if s.fn.Exported() && s.fn.HasBlock(isOpaque) {
		row.handsOn = further{s.conv.args, true}
	}
	row.jumpsAway = slices.ContainsFunc(s.calls, func(c call) bool { return c.tail })
}

// expandMore gives p what describeMore found.
func (t *Table) expandMore(row *prototypeRow, p *Prototype) {
	p.handsOn = t.regs.setOf(row.handsOn.regs)
	p.More, p.MoreOnStack = p.handsOn.Minus(p.registers()), row.handsOn.stack
	p.jumpsAway, p.takesStack = row.jumpsAway, row.takesStack
}
