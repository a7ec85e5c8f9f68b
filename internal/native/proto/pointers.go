package proto

import (
	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

// A Pointee is what a function's code shows of an undeclared parameter or result.
type Pointee uint8

// What a slot may be found to hold.
const (
	Anything Pointee = iota
	Pointer          // it is dereferenced
	Text             // it reaches a library function as a string
)

// handedOn is how many of a call's first argument registers are followed.
const handedOn = 4

// notePointer records that a parameter, perhaps plus an offset, is used as an address.
func (w *sweeper) notePointer(address fact) {
	if address.kind == entryValue || address.kind == nearEntryValue {
		w.s.pointers |= w.regs.bit[address.n]
	}
}

// noteHandedOn records which parameters a call receives unchanged.
func (w *sweeper) noteHandedOn(c *call) {
	for i := range c.from {
		c.from[i] = ir.NoReg
	}
	args := w.s.conv.IntArgs
	for i, r := range args[:min(len(args), handedOn)] {
		if r < trackedRegs && w.state[r].kind == entryValue {
			c.from[i] = ir.Reg(w.state[r].n)
		}
	}
}

// inheritPointers marks the parameters that s hands to a callee's pointer parameters.
func (t *solver) inheritPointers(s *summary, touch func(*summary)) {
	pointers, texts := s.pointers, s.texts
	for i := range s.calls {
		c := &s.calls[i]
		for j, from := range c.from {
			if from == ir.NoReg {
				continue
			}
			switch t.pointeeAt(c, s.conv.IntArgs[j]) {
			case Text:
				texts |= t.regs.bit[from]
			case Pointer:
				pointers |= t.regs.bit[from]
			}
		}
	}
	if pointers != s.pointers || texts != s.texts {
		s.pointers, s.texts = pointers, texts
		s.touchCallers(touch)
	}
}

func (t *solver) pointeeAt(c *call, r ir.Reg) Pointee {
	if c.callee != nil {
		return c.callee.pointee(t.regs.bit[r])
	}
	for _, p := range c.declared.proto.Params {
		if p.Reg() == r && p.Type == nil {
			return p.Pointee
		}
		if p.Reg() == r && p.Whole == nil && p.Type.Kind == ctype.Pointer {
			if p.Type.Elem.Kind == ctype.Char {
				return Text
			}
			return Pointer
		}
	}
	return Anything
}

func (s *summary) pointee(bit mask) Pointee {
	switch {
	case s.params&s.texts&bit != 0:
		return Text
	case s.params&s.pointers&bit != 0:
		return Pointer
	}
	return Anything
}
