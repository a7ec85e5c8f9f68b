package ssa

import "rea/internal/native/ir"

func (f *Func) extendRules(op ir.Opcode, size int, x *Value) *Value {
	switch {
	case x.size() == size:
		return x
	case x.Op == ir.Undef:
		return f.undef(size)
	case x.Op == ir.Addr:
		return f.leaf(ir.Addr, size, x.Imm)
	case x.Op == op, x.Op == ir.ZeroExt: // two extensions are one
		return f.convert(x.Op, size, x.Args[0])
	case op == ir.SignExt && x.NonNegative():
		return f.convert(ir.ZeroExt, size, x)
	case op == ir.ZeroExt && x.isTruncation() && x.Args[0].Max() <= x.mask(): // the cast lost nothing
		return f.resize(x.Args[0], size)
	}
	return nil
}

func (f *Func) extractRules(e expression) *Value {
	x := e.x
	offset, size := int(e.imm), int(e.size)
	if x.size() == size {
		return x
	}
	if x.Size <= longestInt && x.Max()>>(8*offset)&ir.Mask(size) == 0 {
		return f.Const(size, 0)
	}
	switch x.Op {
	case ir.Undef:
		return f.undef(size)
	case ir.Extract:
		return f.extract(x.Args[0], offset+int(x.Imm), size)
	case ir.ZeroExt, ir.SignExt:
		switch a := x.Args[0]; {
		case offset+size <= a.size():
			return f.extract(a, offset, size)
		case offset == 0:
			return f.convert(x.Op, size, a)
		case x.Op == ir.SignExt && offset >= a.size():
			return f.resizeWith(ir.SignExt, f.shiftRight(ir.ShrS, a, a.bits()-1), size)
		}
	case ir.Concat:
		if half := x.size() / 2; offset >= half {
			return f.extract(x.Args[0], offset-half, size)
		} else if offset+size <= half {
			return f.extract(x.Args[1], offset, size)
		}
	case ir.ShrU, ir.ShrS:
		if k := x.Args[1]; k.IsConst() && k.Imm%(8*uint64(size)) == 0 && offset+int(k.Imm/8)+size <= x.size() {
			// (char)(p >> 8) is byte 1 of p
			return f.extract(x.Args[0], offset+int(k.Imm/8), size)
		}
		// A narrow shift that was done in a wider register.
		a, k := x.Args[0], x.Args[1]
		shiftsInt := x.Op == ir.ShrS && a.widens(ir.SignExt, intSize) && k.Max() < 8*intSize
		if shiftsInt && offset == 0 && size == intSize {
			return f.binary(ir.ShrS, a.Args[0], k)
		}
	}
	if v := f.unsignedQuotient(e); v != nil {
		return v
	}
	return f.narrowOperation(x, offset, size)
}

// narrowOperation does x's operation on only the bytes that are wanted.
func (f *Func) narrowOperation(x *Value, offset, size int) *Value {
	part := func(i int) *Value { return f.extract(x.Args[i], offset, size) }
	isNarrow := func(v *Value) bool {
		return v.IsConst() || v.Op == ir.Concat || v.isExtension() && v.Args[0].size() <= size
	}
	if !f.single(x) || len(x.Args) == 0 {
		return nil
	}
	last := len(x.Args) - 1
	// C computes in nothing smaller than an int, so go below that only if it removes a cast.
	if size < intSize && !isNarrow(x.Args[max(last-1, 0)]) && (x.Args[last].IsConst() || !isNarrow(x.Args[last])) {
		return nil
	}
	switch x.Op {
	case ir.Add, ir.Sub, ir.Mul:
		if offset == 0 && !x.Args[0].isSymbolic() {
			return f.binary(x.Op, part(0), part(1))
		}
	case ir.And, ir.Or, ir.Xor:
		if offset == 0 || size == intSize {
			return f.binary(x.Op, part(0), part(1))
		}
	case ir.Neg, ir.Not:
		if offset == 0 {
			return f.unary(x.Op, part(0))
		}
	case ir.Select:
		return f.choose(x.Args[0], part(1), part(2))
	}
	return nil
}

func (f *Func) concatRules(high, low *Value) *Value {
	size := 2 * low.size()
	switch {
	case high.Is(0) && low.Op == ir.Undef: // an extension of it would lose the half that is known
	case high.Is(0), high.Op == ir.Undef:
		return f.convert(ir.ZeroExt, size, low)
	case isSignOf(high, low), selectsSignOf(high, low): // cdq
		return f.convert(ir.SignExt, size, low)
	case areNeighbours(high, low):
		return f.extract(low.Args[0], int(low.Imm), size)
	case isUpperHalf(high) && isLowProduct(low, high.Args[0]): // edx:eax after a mul
		return high.Args[0]
	}
	return nil
}

// selectsSignOf reports whether v is x < 0 ? -1 : 0.
func selectsSignOf(v, x *Value) bool {
	return v.Op == ir.Select && v.Args[1].Is(-1) && v.Args[2].Is(0) && isNegative(v.Args[0], x)
}

// areNeighbours reports whether high is the bytes of some value that are just above low.
func areNeighbours(high, low *Value) bool {
	return low.Op == ir.Extract && high.isOf(ir.Extract, low.Args[0]) && high.Imm == low.Imm+uint64(low.Size)
}

func isUpperHalf(v *Value) bool {
	return v.Op == ir.Extract && v.Imm == uint64(v.Size) && v.Args[0].Size == 2*v.Size
}

// isLowProduct reports whether low is the narrow form of the widening multiplication wide.
func isLowProduct(low, wide *Value) bool {
	same := func(a, b *Value) bool {
		return b.isExtension() && b.Args[0] == a || a.isLowConstantOf(b)
	}
	return low.Op == ir.Mul && wide.Op == ir.Mul && same(low.Args[0], wide.Args[0]) && same(low.Args[1], wide.Args[1])
}
