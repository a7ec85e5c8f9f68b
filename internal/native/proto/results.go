package proto

import (
	"slices"

	"rea/internal/native/ir"
)

// resultFlow is what is known of the result registers at one point.
type resultFlow struct {
	defined    mask // on every path
	written    mask // on some path
	fresh      mask // on some path, and not read since
	purposeful mask // on some path, and of no use unless it is returned
	unknown    mask // on some path, left by a call that could return anything
	untouched  mask // on some path
	floatLast  bool
	wide       bool // on some path, the integer result may have more than 32 bits
	vector     bool // the float result register holds a leftover of vector code
	depth      int8 // of the x87 stack
	reached    bool
}

func (f resultFlow) merge(g resultFlow) resultFlow {
	if !f.reached {
		return g
	}
	return resultFlow{
		f.defined & g.defined, f.written | g.written, f.fresh | g.fresh, f.purposeful | g.purposeful, f.unknown | g.unknown, f.untouched | g.untouched,
		f.floatLast || g.floatLast, f.wide || g.wide, f.vector || g.vector, max(f.depth, g.depth), true,
	}
}

// rank orders the evidence that a register holds a result; 0 means that it cannot.
func (f resultFlow) rank(bit mask) int {
	switch {
	case f.defined&bit == 0:
		return 0
	case f.purposeful&bit != 0:
		return 4
	case f.fresh&bit != 0:
		return 3
	case f.written&bit != 0:
		return 2
	}
	return 1
}

// findFloatCalls marks the calls of unknown functions that return a float: those
// whose float result is read, and those that take nothing but floats.
func (t *Table) findFloatCalls(s *summary) {
	if s.fn.Go() || t.spec.PointerSize == 4 || !slices.ContainsFunc(s.calls, func(c call) bool { return c.unknown() }) {
		return
	}
	float, floatArgs := t.regs.bit[s.abi.FloatResults[0]], t.regs.maskOf(ir.Regs(s.abi.FloatArgs...))
	out, _ := t.liveOut(s, 0)
	found := false
	for i, n := range s.nodes {
		if n.call >= 0 && s.calls[n.call].unknown() && out[i].all&float != 0 {
			s.calls[n.call].float, found = float, true
		}
	}
	if found {
		t.guessArguments(s)
	}
	for i := range s.calls {
		if c := &s.calls[i]; c.unknown() && c.needs&^c.doubtful&float != 0 && c.needs&^floatArgs == 0 {
			c.float = float
		}
	}
}

// judgeResults decides what s returns from its own code, for callers that cannot be seen.
func (t *Table) judgeResults(s *summary) {
	f := t.flowToReturns(s)
	s.defined, s.judged = f.defined&(f.written|f.unknown)&^(f.untouched&^s.params), true
	s.defined |= s.abi.x87 // the x87 stack is only read when it holds something
	if s.narrow = f.reached && !f.wide; !f.reached || s.voidHint {
		return
	}
	conv := s.abi
	// Go's reflection trampolines fill every register, whatever the function returns.
	if s.fn.Go() && f.purposeful&conv.floatResults == conv.floatResults {
		s.defined = 0
		return
	}
	first, float := t.regs.bit[conv.IntResults[0]], t.regs.bit[conv.FloatResults[0]]
	if f.depth > 0 {
		s.likely = conv.x87
		return
	}
	s.strayResult = f.purposeful&^f.defined&first != 0
	ints, floats := f.rank(first), f.rank(float)
	if float == conv.x87 || floats == 1 || floats < 4 && (f.vector || f.untouched&float&^s.params != 0) {
		floats = 0
	}
	if ints == 1 && !s.fn.Exported() {
		ints = 0
	}
	both := ints == 4 && floats == 4 && t.spec.Link == ir.NoReg && !conv.Positional
	if floats > ints || floats == ints && floats > 0 && f.floatLast || both {
		s.likely = float | t.following(conv.FloatResults, f)
	}
	if ints > 0 && (s.likely == 0 || both) {
		s.likely |= first | t.following(conv.IntResults, f)
		// A 64-bit result is often stored or tested before it is returned.
		if second := t.regs.bit[conv.IntResults[len(conv.IntResults)-1]]; t.spec.PointerSize == 4 {
			if high := f.rank(second); high >= 3 || high == 2 && ints == 2 {
				s.likely |= second
			}
		}
	}
}

// following returns the result registers after the first that plainly hold more of the result.
func (t *Table) following(order []ir.Reg, f resultFlow) mask {
	var all, run mask
	for _, r := range order[1:] {
		bit := t.regs.bit[r]
		if run |= bit; f.rank(bit) == 0 {
			break
		}
		if f.rank(bit) == 4 {
			all |= run
		}
	}
	return all
}

func (t *Table) flowToReturns(s *summary) resultFlow {
	out, _ := t.liveOut(s, 0)
	in := make([]resultFlow, len(s.nodes))
	in[0] = resultFlow{defined: s.params, untouched: ^mask(0), wide: true, reached: true}
	// Where the first argument's register is also the result's, leaving it alone returns it.
	in[0].defined |= s.abi.results() & s.abi.args
	first := t.firstResults(s.abi)
	var atReturn resultFlow
	for changed := true; changed; {
		changed = false
		for i := range s.nodes {
			n, f := &s.nodes[i], in[i]
			if !f.reached {
				continue
			}
			wanted := out[i].all
			if n.call >= 0 {
				params, _ := s.calls[n.call].params()
				wanted |= params
			}
			f.defined |= n.def
			f.written |= n.def
			f.untouched &^= n.def
			f.fresh = f.fresh&^n.use&^n.def | n.unread
			f.purposeful = f.purposeful&^n.def | n.unread&^wanted
			f.depth = min(max(f.depth+n.x87, 0), 8)
			if n.def&first&s.abi.floatResults != 0 {
				f.vector = n.vectorLast
			}
			if n.def&first&s.abi.intResults != 0 {
				f.wide = !n.narrowLast
			}
			if n.def&first != 0 {
				f.floatLast = n.floatLast
			}
			if n.call >= 0 {
				t.acrossCall(s, &s.calls[n.call], &f)
			}
			if n.returns {
				atReturn = atReturn.merge(f)
			}
			for _, succ := range s.successors(n) {
				old := in[succ]
				in[succ] = old.merge(f)
				changed = changed || int(succ) <= i && in[succ] != old
			}
		}
	}
	return atReturn
}

func (c *call) givesNarrow() bool {
	if c.callee != nil {
		return c.callee.narrow
	}
	results := c.declared.proto.Results
	return len(results) == 1 && !results[0].Float && results[0].Size <= 4
}

func (t *Table) acrossCall(s *summary, c *call, f *resultFlow) {
	clobbers, results := c.clobbers(), c.likelyResults()
	possible := results
	switch {
	case c.float != 0:
	case c.unknown(), c.callee != nil && !c.callee.judged:
		// A recursive or unknown callee may return anything.
		possible, results = s.abi.results()&clobbers, 0
		f.unknown |= possible
	case c.callee != nil:
		possible |= c.callee.defined & clobbers
		f.unknown |= possible
	}
	f.defined = f.defined&^clobbers | possible
	f.written = f.written&^clobbers | results | possible&s.abi.unknown.results
	f.fresh = f.fresh&^clobbers | results
	f.purposeful, f.untouched = f.purposeful&^clobbers, f.untouched&^clobbers
	if results&^t.firstResults(s.abi) != 0 {
		f.purposeful |= results
	}
	if clobbers&t.regs.bit[s.abi.IntResults[0]] != 0 {
		f.wide = !c.givesNarrow()
	}
	if clobbers&t.firstResults(s.abi) != 0 {
		f.floatLast, f.vector = results&s.abi.floatResults != 0, false
	}
	if clobbers&s.abi.x87 != 0 {
		if f.depth = 0; results&s.abi.x87 != 0 {
			f.depth = 1
		}
	}
}
