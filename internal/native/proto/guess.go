package proto

import "rea/internal/native/ir"

// An argumentFlow is what is known of the argument registers at one point.
type argumentFlow struct {
	valid     mask // on every path: not overwritten by a call
	written   mask // on every path since the last call
	unread    mask // on some path: written, and not read since
	untouched mask // on some path: still as on entry
}

// guessArguments finds the registers that s prepares for each call whose callee
// does not say what it takes.
func (t *Table) guessArguments(s *summary) {
	in := make([]argumentFlow, len(s.nodes))
	for i := range in {
		in[i] = argumentFlow{valid: ^mask(0), written: ^mask(0)}
	}
	in[0] = argumentFlow{valid: ^mask(0), untouched: s.abi.args}
	for changed := true; changed; {
		changed = false
		for i := range s.nodes {
			n, f := &s.nodes[i], in[i]
			f = argumentFlow{f.valid | n.def, f.written | n.def, f.unread&^n.use&^n.def | n.unread, f.untouched &^ n.def}
			if n.call >= 0 {
				f = t.acrossGuessedCall(s, &s.calls[n.call], f)
			}
			for _, succ := range s.successors(n) {
				old := in[succ]
				in[succ] = argumentFlow{old.valid & f.valid, old.written & f.written, old.unread | f.unread, old.untouched | f.untouched}
				changed = changed || int(succ) <= i && in[succ] != old
			}
		}
	}
}

func (t *Table) acrossGuessedCall(s *summary, c *call, f argumentFlow) argumentFlow {
	c.offered, c.valid = f.unread&f.valid&s.abi.args, f.valid
	c.untouched = f.untouched & f.valid
	if c.unknown() || c.variadic() {
		guess := t.prepared(s.abi, c, f)
		c.needs, c.doubtful = c.formatted|guess, guess&^f.unread
		if c.unknown() {
			s.forwards |= f.untouched & f.valid
		}
	}
	// A result in an argument register may be passed straight on.
	results := c.likelyResults()
	if c.callee != nil && !c.callee.judged {
		results = s.abi.unknown.results
	}
	results &= c.clobbers()
	lost := c.clobbers() | s.abi.args
	return argumentFlow{f.valid&^c.clobbers() | results, f.written&^lost | results, f.unread&^lost | results, f.untouched &^ c.clobbers()}
}

// prepared returns the registers that seem to carry arguments. Passing too few
// would be wrong, so in each class it takes all up to the last that was written
// for no other purpose, and then those that follow and were written at all.
func (t *Table) prepared(conv *abi, c *call, f argumentFlow) mask {
	var all mask
	for class, order := range [2][]ir.Reg{conv.IntArgs, conv.FloatArgs} {
		switch {
		case c.variadic() && (conv.VariadicOnStack || class == 1 && conv.Positional):
			continue
		case c.variadic() && class == 1 && c.floats >= 0:
			all |= t.regs.maskOf(ir.Regs(order[:c.floats]...))
			continue
		}
		var before mask // those passed over since the last one taken
		for _, r := range order {
			bit := t.regs.bit[r]
			// A wrapper that jumps to its own last parameter hands on those before it.
			if bit&c.target&f.untouched != 0 {
				all |= before
			}
			if bit&c.target != 0 || bit&f.valid == 0 && !conv.Positional {
				break
			}
			switch {
			case bit&f.unread&f.valid != 0, bit&f.written != 0 && before&^(f.written|t.named(c)) == 0:
				all, before = all|before|bit, 0
			case !conv.Positional || class == 0:
				before |= bit & f.valid
			}
		}
	}
	return all
}

// named returns the registers of a variadic callee's named parameters, as far as they are known yet.
func (t *Table) named(c *call) mask {
	if c.callee == nil {
		return c.declared.params
	}
	if saves := c.callee.intSaves; saves.Count > 0 {
		return t.regs.maskOf(ir.Regs(c.callee.abi.IntArgs[:saves.First]...))
	}
	return 0
}

func (t *Table) firstResults(conv *abi) mask {
	return t.regs.bit[conv.IntResults[0]] | t.regs.bit[conv.FloatResults[0]]
}
