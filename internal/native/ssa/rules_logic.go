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

// mixesWith reports whether comparisons of the two kinds can be joined, as == can with a signed <.
func (d domain) mixesWith(other domain) bool {
	return d == other || min(d, other) == anyInteger && max(d, other) != floating
}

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
	case v.isLogical() && v.Args[0].Op != v.Op && v.Args[1].Op != v.Op:
		return combineRelations(v.Op, v.Args[0], v.Args[1])
	}
	return relation{}, false
}

// combineRelations joins two comparisons of the same operands: p < q || p == q is p <= q.
func combineRelations(op ir.Opcode, x, y *Value) (relation, bool) {
	r, ok := relationOf(x)
	if !ok {
		return r, false
	}
	s, ok := relationOf(y)
	if ok && r.x != s.x {
		s = s.swapped()
	}
	if !ok || r.x != s.x || r.y != s.y || !r.domain.mixesWith(s.domain) {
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
		// Only the opposite has an operator: !(p < q).
		r.holds ^= r.all()
		if r.holds == less|greater {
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
		s := relations[op]
		suits := s.domain == r.domain || s.domain == anyInteger && r.domain != floating
		if suits && s.holds == r.holds {
			return f.compare(op, r.x, r.y)
		}
	}
	return nil
}

func areOpposite(x, y *Value) bool {
	if x.isOf(ir.BoolNot, y) || y.isOf(ir.BoolNot, x) {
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
	if op == ir.Or && testZeroAndOne(ir.Eq, x, y) || op == ir.And && testZeroAndOne(ir.Ne, x, y) {
		small := f.compare(ir.LessEqU, x.Args[0], f.Const(x.Args[0].size(), 1))
		if op == ir.And {
			return f.not(small)
		}
		return small
	}
	if op == ir.Xor {
		return nil
	}
	// The pieces of a conditional comparison: (c && p) || (c && q), and its dual.
	dual := ir.And + ir.Or - op
	if x.Op == y.Op && x.isLogical() && x.Args[0] == y.Args[0] {
		return f.binary(x.Op, x.Args[0], f.binary(op, x.Args[1], y.Args[1]))
	}
	for _, pair := range [2][2]*Value{{x, y}, {y, x}} {
		a, b := pair[0], pair[1]
		if a.Op == op && b.Op == dual && areOpposite(a.Args[0], b.Args[0]) { // (!c || p) || (c && q)
			return f.binary(op, a.Args[0], f.binary(op, a.Args[1], b.Args[1]))
		}
	}
	return nil
}

// testZeroAndOne reports whether x and y compare one value, by op, with 0 and with 1.
func testZeroAndOne(op ir.Opcode, x, y *Value) bool {
	p, m, xFits := x.withConst(op)
	q, n, yFits := y.withConst(op)
	areZeroAndOne := min(m, n) == 0 && max(m, n) == 1
	return xFits && yFits && p == q && areZeroAndOne
}

func (f *Func) notRules(x *Value) *Value {
	switch {
	case x.Op == ir.BoolNot:
		return x.Args[0]
	case x.Op == ir.Eq, x.Op == ir.Ne:
		return f.compare(ir.Eq+ir.Ne-x.Op, x.Args[0], x.Args[1])
	case x.Op == ir.LessU, x.Op == ir.LessS: // !(p < q) is q <= p
		return f.compare(x.Op-ir.LessU+ir.LessEqU, x.Args[1], x.Args[0])
	case x.Op == ir.LessEqU, x.Op == ir.LessEqS: // !(p <= q) is q < p
		return f.compare(x.Op-ir.LessEqU+ir.LessU, x.Args[1], x.Args[0])
	case (x.Op == ir.And || x.Op == ir.Or) && x.Args[0].IsBool() && x.Args[1].IsBool(): // !(p && q) is !p || !q
		return f.binary(ir.And+ir.Or-x.Op, f.not(x.Args[0]), f.not(x.Args[1]))
	}
	return nil
}
