package proto

import (
	"context"
	"slices"
	"strings"

	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// solve runs the whole-program fixed points. Each only ever adds registers, so
// the order of work does not change the outcome.
func (t *Table) solve(ctx context.Context) error {
	order := t.calleesFirst()
	guess := func() {
		t.parallel(ctx, func(_ *sweeper, s *summary) { t.guessArguments(s) })
		t.noteOffers()
	}
	steps := []func(){
		func() { t.propagate(ctx, order, t.inheritClobbers) },
		guess,
		func() { t.propagate(ctx, order, t.liveness) },
		func() {
			for _, s := range order {
				if len(s.nodes) > 0 {
					t.findFloatCalls(s)
					t.judgeResults(s)
				}
			}
			t.judged = true
		},
		guess, // again, now that it is known which calls leave a float
		func() { t.propagate(ctx, order, t.liveness) },
		func() { t.propagate(ctx, order, t.inheritPointers) },
		func() { t.findHiddenParams(order) },
	}
	for _, step := range steps {
		if step(); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// calleesFirst links callers and returns the functions in postorder of the call graph.
func (t *Table) calleesFirst() []*summary {
	order := make([]*summary, 0, len(t.summaries))
	next := make([]int32, len(t.summaries))
	var stack []*summary
	for i := range t.summaries {
		if next[i] != 0 || len(t.summaries[i].nodes) == 0 {
			continue
		}
		next[i], stack = 1, append(stack, &t.summaries[i])
		for len(stack) > 0 {
			s := stack[len(stack)-1]
			at := &next[s.fn.Index()]
			if int(*at) > len(s.calls) {
				order, stack = append(order, s), stack[:len(stack)-1]
				continue
			}
			callee := s.calls[*at-1].callee
			*at++
			if callee == nil {
				continue
			}
			if n := len(callee.callers); n == 0 || callee.callers[n-1] != s {
				callee.callers = append(callee.callers, s)
			}
			if next[callee.fn.Index()] == 0 && len(callee.nodes) > 0 {
				next[callee.fn.Index()], stack = 1, append(stack, callee)
			}
		}
	}
	return order
}

// propagate applies step to every function, and again to those that a step touches.
func (t *Table) propagate(ctx context.Context, order []*summary, step func(s *summary, touch func(*summary))) {
	dirty := make([]bool, len(t.summaries))
	for i := range dirty {
		dirty[i] = true
	}
	again := true
	touch := func(s *summary) { dirty[s.fn.Index()], again = true, true }
	for again {
		again = false
		for i, s := range order {
			if i%256 == 0 && ctx.Err() != nil {
				return
			}
			if dirty[s.fn.Index()] && len(s.nodes) > 0 {
				dirty[s.fn.Index()] = false
				step(s, touch)
			}
		}
	}
}

// inheritClobbers adds what callees overwrite. Compilers rely on the exact set
// when they can see the callee.
func (t *Table) inheritClobbers(s *summary, touch func(*summary)) {
	writes, stack := s.writes, len(s.stack)
	for i := range s.calls {
		switch c := &s.calls[i]; {
		case c.callee == nil:
			writes = writes.Union(c.declared.proto.Clobbers)
			if c.tail {
				s.inheritStack(c.declared.proto.Params)
			}
		case !c.callee.fn.NoReturn() && !t.checksCookie(s):
			writes = writes.Union(c.callee.writes)
			if c.tail {
				s.inheritStack(c.callee.stack)
			}
		}
	}
	writes = writes.Intersect(s.abi.volatile).Minus(s.restores)
	// Go's write barriers save every register but the one that points into their buffer.
	if s.fn.Go() && strings.Contains(s.fn.Name(), "gcWriteBarrier") {
		writes = ir.Regs(s.abi.IntResults[len(s.abi.IntResults)-1]).Intersect(writes)
		// On x86-64 that register also brings the size wanted.
		if s.ignored = ^mask(0); t.spec.Link == ir.NoReg {
			s.ignored = ^t.regs.maskOf(writes)
		}
	}
	s.clobbers = t.regs.maskOf(writes)
	if writes != s.writes || len(s.stack) != stack {
		s.writes = writes
		for _, caller := range s.callers {
			touch(caller)
		}
	}
}

// inheritStack takes over the stack parameters of a function that s jumps to.
func (s *summary) inheritStack(params []Slot) {
	for _, p := range params {
		if p.Reg != ir.NoReg {
			continue
		}
		p.Name, p.Type = "", nil
		at := slices.IndexFunc(s.stack, func(own Slot) bool { return own.Offset+own.Size > p.Offset })
		if at < 0 {
			s.stack = append(s.stack, p)
		} else if s.stack[at].Offset == p.Offset {
			s.stack[at].Unused = s.stack[at].Unused && p.Unused
		}
	}
}

// noteOffers finds the registers that half of a function's calls prepare, and that none leaves without a value.
func (t *Table) noteOffers() {
	type tally struct {
		calls   int32
		offers  [16]int32 // by position among the integer, then the float arguments
		invalid mask
	}
	tallies := map[*summary]*tally{}
	each := func(conv *abi, visit func(i int, bit mask)) {
		for class, order := range [2][]ir.Reg{conv.IntArgs, conv.FloatArgs} {
			for i, r := range order[:min(len(order), 8)] {
				visit(8*class+i, t.regs.bit[r])
			}
		}
	}
	for i := range t.summaries {
		for _, c := range t.summaries[i].calls {
			if c.callee == nil || c.callee.forwards|c.callee.pushedOnly == 0 {
				continue
			}
			if tallies[c.callee] == nil {
				tallies[c.callee] = &tally{}
			}
			sum := tallies[c.callee]
			sum.calls, sum.invalid = sum.calls+1, sum.invalid|^c.valid
			each(c.callee.abi, func(i int, bit mask) {
				if c.offered&bit != 0 {
					sum.offers[i]++
				}
			})
		}
	}
	for s, sum := range tallies {
		each(s.abi, func(i int, bit mask) {
			if 2*sum.offers[i] >= sum.calls && sum.invalid&bit == 0 {
				s.offered |= bit
			}
		})
	}
}

// passesOnStack reports whether some call of s may take arguments on the stack,
// so that a pushed parameter is more than padding.
func (t *Table) passesOnStack(s *summary) bool {
	conv := s.abi
	return slices.ContainsFunc(s.calls, func(c call) bool {
		if c.callee != nil && !c.callee.variadic {
			return len(c.callee.stack) > 0
		}
		params, _ := c.params()
		return len(conv.IntArgs) == 0 || params&t.regs.bit[conv.IntArgs[len(conv.IntArgs)-1]] != 0
	})
}

// live is the registers whose values are still wanted, and those wanted in full.
type live struct{ all, wide mask }

// liveOut returns what is live after each node and its call, given what is live on return.
func (t *Table) liveOut(s *summary, returned mask) (out []live, entry live) {
	t.scratch = slices.Grow(t.scratch[:0], 2*len(s.nodes))[:2*len(s.nodes)]
	clear(t.scratch)
	out, in := t.scratch[:len(s.nodes)], t.scratch[len(s.nodes):]
	loops := false
	for changed := true; changed; {
		changed = false
		for i := len(s.nodes) - 1; i >= 0; i-- {
			n := &s.nodes[i]
			var l live
			if n.returns {
				l = live{returned, returned}
			}
			for _, succ := range s.successors(n) {
				l = live{l.all | in[succ].all, l.wide | in[succ].wide}
				loops = loops || int(succ) <= i
			}
			out[i] = l
			if n.call >= 0 {
				c := &s.calls[n.call]
				all, wide := c.params()
				l = live{l.all&^c.clobbers() | all, l.wide&^c.clobbers() | wide}
			}
			l = live{l.all&^n.def | n.use, l.wide&^n.def | n.wide}
			changed = changed || l != in[i]
			in[i] = l
		}
		changed = changed && loops
	}
	return out, in[0]
}

// results returns the registers that the function is taken to return.
func (t *Table) results(s *summary) mask {
	// A caller may only seem to read a register, so any but the usual one must also be set on every path.
	results := s.used & t.regs.bit[s.abi.IntResults[0]]
	if t.judged {
		results |= s.used & s.defined
		if s.open() && (results == 0 || results&s.likely != 0) {
			results |= s.likely
		}
	}
	return results
}

// liveness derives s's parameters, and which results of its callees it reads.
func (t *Table) liveness(s *summary, touch func(*summary)) {
	out, entry := t.liveOut(s, t.results(s))
	for i := range s.nodes {
		if at := s.nodes[i].call; at >= 0 && s.calls[at].callee != nil {
			callee := s.calls[at].callee
			if used := out[i].all & callee.clobbers & callee.abi.results(); used&^callee.used != 0 {
				callee.used |= used
				touch(callee)
			}
		}
	}
	allowed := s.abi.args
	// Only a compiler that sees every caller passes arguments in other registers,
	// but for the result pointer of AAPCS64 and the conventions of Windows.
	if t.spec.PointerSize == 8 || !s.open() || t.program.ABI == arch.Windows {
		allowed |= s.abi.extra
	}
	passed := (s.forwards | s.pushedOnly) & s.offered
	if s.pushedOnly != 0 && (t.spec.PointerSize == 8 || !s.open()) && t.passesOnStack(s) {
		passed |= s.pushedOnly
	}
	params := (entry.all | passed) & allowed &^ s.ignored
	if s.fn.Go() && params&s.abi.args == s.abi.args {
		return // a trampoline that saves them all
	}
	if wide := (entry.wide | passed) & params; params&^s.params != 0 || wide&^s.wide != 0 {
		s.params, s.wide = s.params|params, s.wide|wide
		for _, caller := range s.callers {
			touch(caller)
		}
	}
}
