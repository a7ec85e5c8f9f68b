package emit

import "rea/internal/native/ir"

// Lanes computes count lanes, then writes them side by side from the first
// byte of slot r, so that a source may be the destination. A lane that is
// merely read from where it goes is left alone.
func (b Builder) Lanes(r ir.Reg, count, size int, lane func(i int) ir.Ref) {
	var results [32]ir.Ref
	for i := range count {
		start := len(b.Ops)
		results[i] = lane(i)
		op := b.Ops[results[i]]
		if int(results[i]) == start && len(b.Ops) == start+1 &&
			op.Code == ir.Get && op.Reg == r+ir.Reg(i*size/8) && int(op.Offset) == i*size%8 {
			b.Ops, results[i] = b.Ops[:start], ir.None
		}
	}
	for i, v := range results[:count] {
		if v != ir.None {
			b.Put(r+ir.Reg(i*size/8), i*size%8, v)
		}
	}
}

// Clear zeroes bytes from to end of the register whose first slot is r.
func (b Builder) Clear(r ir.Reg, from, end int) {
	for from < end {
		size := (from | 8) & -(from | 8)
		b.Put(r+ir.Reg(from/8), from%8, b.Const(size, 0))
		from += size
	}
}

// Pick gives size bytes from the 8-byte slots, at an offset in bytes that is
// known only at run time. It folds to a plain read when the offset is a constant.
func (b Builder) Pick(slots []ir.Ref, offset ir.Ref, size int) ir.Ref {
	v := slots[0]
	for i, slot := range slots[1:] {
		v = b.Select(b.CompareConst(ir.LessU, offset, uint64(8*i+8)), v, slot)
	}
	if size == 8 {
		return v
	}
	return b.Extract(b.Binary(ir.ShrU, v, b.WithConst(ir.Mul, b.WithConst(ir.And, offset, 7), 8)), 0, size)
}

// Mask gives all ones if cond, else zero.
func (b Builder) Mask(cond ir.Ref, size int) ir.Ref {
	return b.Select(cond, b.Const(size, ^uint64(0)), b.Const(size, 0))
}

// Less compares two integers.
func (b Builder) Less(x, y ir.Ref, signed bool) ir.Ref {
	if signed {
		return b.Compare(ir.LessS, x, y)
	}
	return b.Compare(ir.LessU, x, y)
}

// Min gives the lesser integer.
func (b Builder) Min(x, y ir.Ref, signed bool) ir.Ref { return b.Select(b.Less(x, y, signed), x, y) }

// Max gives the greater integer.
func (b Builder) Max(x, y ir.Ref, signed bool) ir.Ref { return b.Select(b.Less(x, y, signed), y, x) }

// Abs gives an integer's magnitude.
func (b Builder) Abs(x ir.Ref) ir.Ref { return b.Select(b.Negative(x), b.Unary(ir.Neg, x), x) }

// Distance gives the magnitude of x - y.
func (b Builder) Distance(x, y ir.Ref, signed bool) ir.Ref {
	return b.Select(b.Less(x, y, signed), b.Binary(ir.Sub, y, x), b.Binary(ir.Sub, x, y))
}

// Limit gives the signed number furthest from zero that has the sign of x.
func (b Builder) Limit(x ir.Ref) ir.Ref {
	size := b.Size(x)
	return b.Select(b.Negative(x), b.Const(size, ^(ir.Mask(size)>>1)), b.Const(size, ir.Mask(size)>>1))
}

// AddSaturating gives x + y, or the nearest number that fits.
func (b Builder) AddSaturating(x, y ir.Ref, signed bool) ir.Ref {
	sum := b.Binary(ir.Add, x, y)
	if signed {
		return b.Select(b.Compare(ir.AddOverflows, x, y), b.Limit(x), sum)
	}
	return b.Select(b.Compare(ir.LessU, sum, x), b.Const(b.Size(x), ^uint64(0)), sum)
}

// SubSaturating gives x - y, or the nearest number that fits.
func (b Builder) SubSaturating(x, y ir.Ref, signed bool) ir.Ref {
	difference := b.Binary(ir.Sub, x, y)
	if signed {
		return b.Select(b.Compare(ir.SubOverflows, x, y), b.Limit(x), difference)
	}
	return b.Select(b.Compare(ir.LessU, x, y), b.Const(b.Size(x), 0), difference)
}

// NarrowSaturating gives the number of half the size that is nearest to x.
func (b Builder) NarrowSaturating(x ir.Ref, fromSigned, toSigned bool) ir.Ref {
	size := b.Size(x)
	least, most := uint64(0), ir.Mask(size/2)
	if toSigned {
		least, most = ^(most >> 1), most>>1
	}
	x = b.Min(x, b.Const(size, most), fromSigned)
	if fromSigned {
		x = b.Max(x, b.Const(size, least), true)
	}
	return b.Extract(x, 0, size/2)
}

// WideProduct multiplies into twice the size.
func (b Builder) WideProduct(x, y ir.Ref, signed bool) ir.Ref {
	return b.Binary(ir.Mul, b.Extend(x, 2*b.Size(x), signed), b.Extend(y, 2*b.Size(y), signed))
}
