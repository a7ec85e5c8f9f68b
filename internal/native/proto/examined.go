package proto

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// Examined holds the prototypes that AsImport gives of other files' functions, by symbol.
type Examined map[string]*Prototype

// A showing is what an import's code or its symbol shows, beyond its parameters.
type showing struct {
	results                 ir.RegSet
	knowsResults, knowsPops bool
	// ignorable holds the registers in which it may take arguments that its code never reads.
	ignorable ir.RegSet
}

// AsImport returns the prototype that another file should assume of one of this file's exports, or nil if there is
// nothing to go by. An export has one function for each of its versions, and the caller may mean any of them.
//
// The prototype is Unknown, since code shows neither the arguments that it ignores nor for sure what it returns.
// The caller's code still has its say on those.
func (t *Table) AsImport(versions []program.Function) *Prototype {
	var merged *Prototype
	for _, fn := range versions {
		if !fn.Exists() || fn.Go() || t.Of(Destination(fn)).Failed {
			return nil
		}
		p := t.asImport(t.Of(Destination(fn)))
		if merged == nil {
			merged = p
			continue
		}
		if !slices.EqualFunc(merged.Params, p.Params, samePlace) || merged.Variadic != p.Variadic || merged.Pops != p.Pops {
			return nil
		}
		merged.More, merged.MoreOnStack = merged.More.Union(p.More), merged.MoreOnStack || p.MoreOnStack
	}
	return merged
}

func samePlace(a, b Scalar) bool { return slices.Equal(a.Pieces, b.Pieces) }

func (t *Table) asImport(own *Prototype) *Prototype {
	conv := own.Convention
	p := unknownFunction(conv)
	// A function that only jumps elsewhere does not show what it pops.
	p.shown = &showing{knowsResults: true, knowsPops: own.Pops > 0 || !own.Unknown && !own.jumpsAway, ignorable: p.More}
	p.Variadic, p.Pops = own.Variadic, own.Pops
	p.More, p.MoreOnStack = own.More, own.MoreOnStack || own.takesStack
	for _, s := range own.Results {
		p.shown.results = p.shown.results.Union(s.Registers())
	}
	p.ReturnsInMemory = conv.PopsResultPointer && own.Pops == conv.Word()
	for _, s := range own.Params {
		if !s.IsStack() && s.Reg() == conv.ResultPointer {
			p.ReturnsInMemory = true
			continue
		}
		// The size of a record that the function only points to is a guess, and the caller's code shows it better.
		if !s.InPlace() {
			p.Params = append(p.Params, asArgument(s, own))
		}
	}
	return p
}

// asArgument returns how a caller in another file is to pass one of a function's parameters.
func asArgument(s Scalar, own *Prototype) Scalar {
	s.Pieces = slices.Clone(s.Pieces)
	// The function may read less of a register than the unknown callee that it hands it on to.
	if s.Whole == nil && !s.IsStack() && own.handsOn.Has(s.Reg()) {
		s.Resize(own.Convention.Word())
	}
	// What the caller puts in a place that is never read still tells the reader something.
	s.Unread, s.Unused = s.Unused, false
	return s
}

// undeclaredImport returns what is known of an import from its library's code and its symbol, or nil.
func (k *known) undeclaredImport(symbol string) *foreign {
	p := k.outlinedImport(symbol, k.examined[symbol])
	if p == nil {
		return nil
	}
	return k.foreignOfImport(p)
}

func (k *known) foreignOfImport(p *Prototype) *foreign {
	f := k.foreignOf(p)
	if p.ReturnsInMemory {
		f.params |= k.regs.maskOf(ir.Regs(p.Convention.ResultPointer))
	}
	return f
}

// noteShown gives a call what its callee's library or symbol shows.
func (w *sweeper) noteShown(c *call) {
	p := c.declared.proto
	if p.shown == nil {
		return
	}
	c.returnsInMemory = p.ReturnsInMemory
	if results := w.regs.maskOf(p.shown.results); results&^c.declared.results != 0 {
		c.gives = results
	}
}

// shown returns what is shown of an unknown callee, which may be nothing.
func (c *call) shown() showing {
	if c.callee != nil || c.declared.proto.shown == nil {
		return showing{}
	}
	return *c.declared.proto.shown
}

// popsUnknown reports whether only the caller's code can show what the callee removes from the stack.
func (c *call) popsUnknown() bool {
	return c.unknown() && !c.shown().knowsPops || c.callee != nil && c.callee.popsUnseen

}

// trimExamined takes from each import the register parameters that some caller leaves without a value. Its library's code
// only seems to read them, or reads them on some paths alone, as prctl does. A caller that sets them still passes them.
// It reports whether there were any.
func (t *solver) trimExamined() (changed bool) {
	unset, offered := map[*foreign]mask{}, map[*foreign]mask{}
	for i := range t.summaries {
		for _, c := range t.summaries[i].calls {
			if c.imported != nil && t.examined[c.imported.Name] != nil && c.unknown() && !c.variadic() {
				// Which calls leave something in a result register is not known yet.
				unset[c.declared] |= ^c.valid & c.declared.params & t.native.args &^ t.native.results()
				offered[c.declared] |= c.offered
			}
		}
	}
	for f, regs := range unset {
		if regs != 0 && f.proto.shown != nil {
			p := trimmed(f.proto, t.regs.setOf(regs), t.regs.setOf(offered[f]))
			*f = *t.foreignOfImport(p)
			changed = true
		}
	}
	return changed
}

// trimmed returns p without the parameters in some registers, and those of their class that follow them.
// Ahead of a stack parameter they keep their places, and are only not read.
func trimmed(p *Prototype, unset, offered ir.RegSet) *Prototype {
	short := new(*p)
	short.Params = nil
	keepsPlaces := slices.ContainsFunc(p.Params, func(s Scalar) bool { return s.IsStack() })
	ended := map[bool]bool{} // by whether the class is that of floats
	for _, s := range p.Params {
		isUnset, isOffered := !s.IsStack() && unset.Has(s.Reg()), !s.IsStack() && offered.Has(s.Reg())
		class := s.Place().Float && !p.Convention.Positional
		ended[class] = ended[class] || isUnset
		switch {
		case keepsPlaces:
			s.Unread, s.Unused = s.Unread || isUnset, isUnset && !isOffered
			short.Params = append(short.Params, s)
		case !ended[class]:
			short.Params = append(short.Params, s)
		case isOffered:
			short.More = p.More.Union(p.registers())
		}
	}
	short.More = short.More.Minus(short.registers())
	return short
}

// registers returns those that hold p's parameters.
func (p *Prototype) registers() (all ir.RegSet) {
	for _, s := range p.Params {
		all = all.Union(s.Registers())
	}
	return all
}
