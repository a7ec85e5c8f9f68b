package ssa

import (
	"math/big"
	"math/bits"

	"rea/internal/native/ir"
)

// A fraction is a value known to equal floor(x * m / 2^shift) exactly: the shape
// of every division by a constant that a compiler has turned into a multiplication.
type fraction struct {
	x      *Value
	m      *big.Int
	shift  uint64
	signed bool // how x is read
}

func power(n uint64) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// magnitude returns a bound on |x|.
func (q fraction) magnitude() *big.Int {
	if q.signed {
		return power(q.x.bits() - 1)
	}
	return new(big.Int).SetUint64(q.x.Max())
}

// fits reports whether the value fits in size bytes.
func (q fraction) fits(size uint8) bool {
	bound := q.magnitude()
	bound.Rsh(bound.Abs(bound.Mul(bound, q.m)), uint(q.shift))
	if q.signed {
		return bound.BitLen() < 8*int(size)
	}
	return bound.BitLen() <= 8*int(size)
}

// hasProduct cheaply rules out most values before any big number is made.
func hasProduct(e expression, depth int) bool {
	const (
		maxDepth       = 8
		maxPlainFactor = 40 // a factor up to this is taken for the source's own
	)
	switch e.op {
	case ir.Mul, ir.MulHighU, ir.MulHighS:
		return e.y.IsConst() && e.y.Imm > maxPlainFactor && e.y.Imm&(e.y.Imm-1) != 0
	case ir.ShrU, ir.ShrS, ir.Extract, ir.ZeroExt, ir.SignExt:
		return depth < maxDepth && hasProduct(expressionOf(e.x), depth+1)
	case ir.Add:
		return depth < maxDepth && (hasProduct(expressionOf(e.x), depth+2) || hasProduct(expressionOf(e.y), depth+2))
	}
	return false
}

func fractionOf(e expression) (fraction, bool) {
	if !hasProduct(e, 0) {
		return fraction{}, false
	}
	bits := 8 * uint64(e.size)
	switch e.op {
	case ir.MulHighU:
		return fraction{unextended(e.x, ir.ZeroExt), new(big.Int).SetUint64(e.y.Imm), bits, false}, true
	case ir.MulHighS:
		return fraction{unextended(e.x, ir.SignExt), big.NewInt(e.y.Int()), bits, true}, true
	case ir.Mul:
		q := fraction{unextended(e.x, ir.ZeroExt), new(big.Int).SetUint64(e.y.Imm), 0, false}
		if e.x.Op == ir.SignExt {
			q = fraction{e.x.Args[0], big.NewInt(e.y.Int()), 0, true}
		}
		return q, q.fits(e.size)
	case ir.Add:
		if q, ok := fractionPlus(e.x, e.y); ok {
			return q, q.fits(e.size)
		}
		q, ok := fractionPlus(e.y, e.x)
		return q, ok && q.fits(e.size)
	}
	inner := expressionOf(e.x)
	// Truncation discards the bits in which the two right shifts differ.
	if e.op == ir.Extract && inner.op == ir.ShrU && inner.y.IsConst() && inner.y.Imm+8*e.imm+bits <= e.x.bits() {
		if q, ok := fractionOf(expressionOf(inner.x)); ok && q.signed {
			inner.op = ir.ShrS
		}
	}
	q, ok := fractionOf(inner)
	switch {
	case !ok:
	case e.op == ir.Extract:
		q.shift += 8 * e.imm
		ok = q.fits(e.size)
	case e.op == ir.ZeroExt || e.op == ir.SignExt:
		ok = q.signed == (e.op == ir.SignExt)
	default:
		q.shift += e.y.Imm
		ok = e.y.IsConst() && q.signed == (e.op == ir.ShrS)
	}
	return q, ok
}

// fractionPlus recognises the fix-ups for a multiplier one bit too wide:
// t + x, and t + ((x - t) >> 1).
func fractionPlus(t, other *Value) (fraction, bool) {
	q, ok := fractionOf(expressionOf(t))
	if !ok {
		return q, false
	}
	extension := ir.ZeroExt
	if q.signed {
		extension = ir.SignExt
	}
	if unextended(other, extension) == q.x {
		q.m.Add(q.m, power(q.shift))
		return q, true
	}
	difference, k, ok := other.withConst(ir.ShrU)
	if !ok || k != 1 || difference.Op != ir.Sub {
		return q, false
	}
	isXMinusT := unextended(difference.Args[0], extension) == q.x && difference.Args[1] == t
	if !isXMinusT || q.signed || q.m.Cmp(power(q.shift)) > 0 {
		return q, false
	}
	q.m.Add(q.m, power(q.shift))
	q.shift++
	return q, true
}

// divisor returns d such that the fraction rounds like x / d over all of x's range.
func (q fraction) divisor() (uint64, bool) {
	if q.m.Sign() <= 0 {
		return 0, false
	}
	one := power(q.shift)
	d := new(big.Int).Add(one, q.m)
	d.Div(d.Sub(d, big.NewInt(1)), q.m)
	excess := new(big.Int).Mul(q.m, d)
	excess.Sub(excess, one)
	// m is 2^shift / d, rounded up. The error that this makes in the largest x must not reach the next quotient.
	worst := new(big.Int).Mul(excess, q.magnitude()).Cmp(one)
	exact := excess.Sign() > 0 && (worst < 0 || worst == 0 && q.signed)
	return d.Uint64(), exact && d.IsUint64() && d.Uint64() > 2 && d.Cmp(q.magnitude()) < 0
}

// unsignedQuotient recognises x * 0xcccccccd >> 35 as x / 10.
func (f *Func) unsignedQuotient(e expression) *Value {
	q, ok := fractionOf(e)
	if !ok || q.signed {
		return nil
	}
	d, ok := q.divisor()
	if !ok {
		return nil
	}
	x := q.x
	if a, k, shifted := x.withConst(ir.ShrU); shifted && d<<k>>k == d && d<<k <= x.mask() {
		x, d = a, d<<k
	}
	return f.resize(f.binaryConst(ir.DivU, x, d), int(e.size))
}

// signedQuotient recognises a signed fraction t with its correction for a
// negative dividend: t - (x >> 31), or t + (t >>> 31).
func (f *Func) signedQuotient(t, correction *Value, op ir.Opcode) *Value {
	shift := ir.ShrU
	if op == ir.Sub {
		shift = ir.ShrS
	}
	if correction.isTruncation() || correction.Op == ir.ZeroExt && op == ir.Add || correction.Op == ir.SignExt {
		correction = correction.Args[0]
	}
	sign, k, ok := correction.withConst(shift)
	if !ok {
		return nil
	}
	q, ok := fractionOf(expressionOf(t))
	if !ok || !q.signed {
		return nil
	}
	source := unextended(sign, ir.SignExt)
	if k != sign.bits()-1 && (op == ir.Add || k < source.bits()-1) {
		return nil
	}
	if source != q.x {
		if s, ok := fractionOf(expressionOf(sign)); !ok || !s.signed || s.x != q.x || s.m.Sign() <= 0 {
			return nil
		}
	}
	d, ok := q.divisor()
	if !ok {
		return nil
	}
	return f.resizeWith(ir.SignExt, f.binaryConst(ir.DivS, q.x, d), t.size())
}

// roundedTowardZero returns x when v is x biased so that a shift by k divides it.
func roundedTowardZero(v *Value, k uint64) *Value {
	if v.Op == ir.Select { // x < 0 ? x + 7 : x
		cond := v.Args[0]
		negative, x := v.Args[1], v.Args[2]
		if isNonNegative(cond, negative) {
			negative, x = x, negative
		} else if !isNegative(cond, x) {
			return nil
		}
		base, offset := x.SplitOffset()
		if a, n := negative.SplitOffset(); a == base && n-offset == 1<<k-1 {
			return x
		}
	}
	if v.Op == ir.Add { // x + (x >> 31 >>> 29)
		for i, x := range v.Args {
			if isBias(v.Args[1-i], x, k) {
				return x
			}
		}
	}
	return nil
}

// isBias reports whether v is 2^k - 1 for a negative x, and else 0.
func isBias(v, x *Value, k uint64) bool {
	a, n, ok := v.withConst(ir.ShrU)
	if !ok || n != v.bits()-k {
		return false
	}
	return isSignOf(a, x) || k == 1 && a == x
}

// remainder recognises x - x/d*d, and its forms for a power of two.
func (f *Func) remainder(x, y *Value) *Value {
	if biased, m, ok := x.withConst(ir.And); ok && m&(m+1) == 0 { // ((x + bias) & 7) - bias
		k := uint64(bits.Len64(m))
		if a := roundedTowardZero(biased, k); a != nil && isBias(y, a, k) {
			return f.binaryConst(ir.RemS, a, m+1)
		}
	}
	if biased, m, ok := y.withConst(ir.And); ok { // x - ((x + bias) & -8)
		d := -m & y.mask()
		if d&(d-1) == 0 && d > 1 && roundedTowardZero(biased, uint64(bits.Len64(d-1))) == x {
			return f.binaryConst(ir.RemS, x, d)
		}
	}
	if y.Op != ir.Mul {
		return nil
	}
	for i, factor := range y.Args {
		quotient, d := factor, y.Args[1-i]
		if factor.isExtension() || factor.isTruncation() {
			quotient = factor.Args[0]
		}
		if quotient.Op != ir.DivU && quotient.Op != ir.DivS {
			continue
		}
		extension := ir.ZeroExt
		if quotient.Op == ir.DivS {
			extension = ir.SignExt
		}
		same := func(wide, own *Value) bool {
			bothWidened := wide.isOf(extension, own) && factor.Op == extension
			sameConstant := wide.IsConst() && own.IsConst() && wide.Imm == own.Imm
			return wide == own || bothWidened || wide.truncates(own) || sameConstant
		}
		if same(x, quotient.Args[0]) && same(d, quotient.Args[1]) {
			rest := f.binary(quotient.Op-ir.DivU+ir.RemU, quotient.Args[0], quotient.Args[1])
			return f.resizeWith(extension, rest, x.size())
		}
	}
	return nil
}

// selectedRemainder recognises AArch64's -x < 0 ? x & m : -(-x & m).
func (f *Func) selectedRemainder(cond, positive, negative *Value) *Value {
	x, m, ok := positive.withConst(ir.And)
	if !ok || m&(m+1) != 0 || m >= signBit(x.size())-1 || negative.Op != ir.Neg {
		return nil
	}
	minus, n, ok := negative.Args[0].withConst(ir.And)
	if ok && n == m && minus.isOf(ir.Neg, x) && isNegative(cond, minus) {
		return f.binaryConst(ir.RemS, x, m+1)
	}
	return nil
}
