package ssa

import "rea/internal/native/ir"

// A Term is one addend of a Sum.
type Term struct {
	Value *Value
	Scale int64
}

// A Sum is an address as terms plus a constant.
type Sum struct {
	Terms  []Term
	Offset int64
}

// Sum spells out v's own operation and the inlined ones below it.
func (v *Value) Sum() Sum {
	var s Sum
	s.add(v, 1, true)
	return s
}

// AsOperand is like Sum, but leaves a value that has a variable whole.
func (v *Value) AsOperand() Sum {
	var s Sum
	s.add(v, 1, false)
	return s
}

func (s *Sum) add(v *Value, scale int64, top bool) {
	switch {
	case v.IsConst():
		s.Offset += scale * v.Int()
	case !top && !v.Inlined:
		s.Terms = append(s.Terms, Term{v, scale})
	case v.Op == ir.Add:
		s.add(v.Args[0], scale, false)
		s.add(v.Args[1], scale, false)
	case v.Op == ir.Sub:
		s.add(v.Args[0], scale, false)
		s.add(v.Args[1], -scale, false)
	case v.Op == ir.Neg:
		s.add(v.Args[0], -scale, false)
	case v.Op == ir.Mul && v.Args[1].IsConst() && isModest(v.Args[1].Int()) && isModest(scale*v.Args[1].Int()):
		s.add(v.Args[0], scale*v.Args[1].Int(), false)
	default:
		s.Terms = append(s.Terms, Term{v, scale})
	}
}

// isModest tells the size of an item from a multiplier such as a hash's.
func isModest(n int64) bool {
	const maxScale = 1 << 24
	return n > -maxScale && n < maxScale
}
