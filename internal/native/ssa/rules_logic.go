package ssa

import "rea/internal/native/ir"

// A relation is a comparison as the set of orderings for which it holds.
type relation struct {
	x, y   *Value
	holds  uint8
	domain domain
}

const (
	less = 1 << iota
	equal
	greater
	unordered
)

type domain uint8

const (
	anyInteger domain = iota
	unsigned
	signed
	floating
)

func (r relation) all() uint8 {
	if r.domain == floating {
		return less | equal | greater | unordered
	}
	return less | equal | greater
}

func (r relation) swapped() relation {
	r.x, r.y = r.y, r.x
	r.holds = r.holds&(equal|unordered) | r.holds&less<<2 | r.holds&greater>>2
	return r
}

var relations = map[ir.Opcode]relation{
	ir.Eq: {holds: equal}, ir.Ne: {holds: less | greater},
	ir.LessU: {holds: less, domain: unsigned}, ir.LessEqU: {holds: less | equal, domain: unsigned},
	ir.LessS: {holds: less, domain: signed}, ir.LessEqS: {holds: less | equal, domain: signed},
	ir.FEq: {holds: equal, domain: floating}, ir.FUnordered: {holds: unordered, domain: floating},
	ir.FLess: {holds: less, domain: floating}, ir.FLessEq: {holds: less | equal, domain: floating},
}

func relationOf(v *Value) (relation, bool) {
	switch {
	case v.Op.IsCompare(), v.Op.IsFloatCompare():
		r := relations[v.Op]
		r.x, r.y = v.Args[0], v.Args[1]
		return r, true
	case v.Op == ir.BoolNot:
		r, ok := relationOf(v.Args[0])
		r.holds ^= r.all()
		return r, ok
	case (v.Op == ir.Or || v.Op == ir.And) && v.Size == 1 && v.Args[0].Op != v.Op && v.Args[1].Op != v.Op:
		return combineRelations(v.Op, v.Args[0], v.Args[1])
	}
	return relation{}, false
}

func combineRelations(op ir.Opcode, x, y *Value) (relation, bool) {
	r, ok := relationOf(x)
	if !ok {
		return r, false
	}
	s, ok := relationOf(y)
	if ok && r.x != s.x {
		s = s.swapped()
	}
	if !ok || r.x != s.x || r.y != s.y || r.domain != s.domain && (min(r.domain, s.domain) != anyInteger || max(r.domain, s.domain) == floating) {
		return r, false
	}
	r.domain = max(r.domain, s.domain)
	switch op {
	case ir.And:
		r.holds &= s.holds
	case ir.Or:
		r.holds |= s.holds
	default:
		r.holds ^= s.holds
	}
	return r, true
}

// asComparison returns r as one comparison, or nil.
func (f *Func) asComparison(r relation) *Value {
	if r.holds == 0 || r.holds == r.all() {
		return f.boolean(r.holds != 0)
	}
	if r.holds&unordered != 0 && r.holds != unordered || r.domain == floating && r.holds == less|equal|greater {
		if r.holds ^= r.all(); r.holds == less|greater {
			return nil
		}
		return f.not(f.asComparison(r))
	}
	if r.holds&(less|greater) == greater {
		r = r.swapped()
	}
	for op := ir.Eq; op <= ir.FUnordered; op++ {
		if !op.IsCompare() && !op.IsFloatCompare() {
			continue
		}
		if s := relations[op]; s.holds == r.holds && (s.domain == r.domain || s.domain == anyInteger && r.domain != floating) {
			return f.compare(op, r.x, r.y)
		}
	}
	return nil
}

func areOpposite(x, y *Value) bool {
	if x.Op == ir.BoolNot && x.Args[0] == y || y.Op == ir.BoolNot && y.Args[0] == x {
		return true
	}
	r, ok := combineRelations(ir.Xor, x, y)
	return ok && r.holds == r.all()
}

func (f *Func) logicRules(op ir.Opcode, x, y *Value) *Value {
	if r, ok := combineRelations(op, x, y); ok {
		return f.asComparison(r)
	}
	if areOpposite(x, y) {
		return f.boolean(op != ir.And)
	}
	// x <= 1 arrives as x < 1 or x == 1, and the first has already become x == 0.
	if (op == ir.Or && x.Op == ir.Eq || op == ir.And && x.Op == ir.Ne) && y.Op == x.Op && x.Args[0] == y.Args[0] &&
		x.Args[1].IsConst() && y.Args[1].IsConst() && x.Args[1].Imm^y.Args[1].Imm == 1 && x.Args[1].Imm <= 1 {
		small := f.compare(ir.LessEqU, x.Args[0], f.Const(x.Args[0].size(), 1))
		if op == ir.And {
			return f.not(small)
		}
		return small
	}
	// The pieces of a conditional comparison: (c && p) || (c && q), and its dual.
	if dual := ir.And + ir.Or - op; op != ir.Xor && x.Op == y.Op && x.Args != nil && (x.Op == dual || x.Op == op) && x.Args[0] == y.Args[0] {
		return f.binary(x.Op, x.Args[0], f.binary(op, x.Args[1], y.Args[1]))
	}
	if dual := ir.And + ir.Or - op; op != ir.Xor {
		for _, pair := range [2][2]*Value{{x, y}, {y, x}} {
			a, b := pair[0], pair[1]
			if a.Op == op && b.Op == dual && areOpposite(a.Args[0], b.Args[0]) { // (!c || p) || (c && q)
				return f.binary(op, a.Args[0], f.binary(op, a.Args[1], b.Args[1]))
			}
		}
	}
	return nil
}

func (f *Func) notRules(x *Value) *Value {
	switch {
	case x.Op == ir.BoolNot:
		return x.Args[0]
	case x.Op == ir.Eq, x.Op == ir.Ne:
		return f.compare(ir.Eq+ir.Ne-x.Op, x.Args[0], x.Args[1])
	case x.Op == ir.LessU, x.Op == ir.LessS:
		return f.compare(x.Op+2, x.Args[1], x.Args[0])
	case x.Op == ir.LessEqU, x.Op == ir.LessEqS:
		return f.compare(x.Op-2, x.Args[1], x.Args[0])
	case (x.Op == ir.And || x.Op == ir.Or) && x.Args[0].IsBool() && x.Args[1].IsBool():
		return f.binary(ir.And+ir.Or-x.Op, f.not(x.Args[0]), f.not(x.Args[1]))
	}
	return nil
}
