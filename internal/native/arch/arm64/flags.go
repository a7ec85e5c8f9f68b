package arm64

import "rea/internal/native/ir"

// flags holds new values for N, Z, C, V and LT, in the order of their slots.
type flags [5]ir.Ref

func (l *lifter) flag(f ir.Reg) ir.Ref { return l.Get(f, 0, 1) }

func (l *lifter) setFlags(f flags) {
	for i, v := range f {
		l.Put(N+ir.Reg(i), 0, v)
	}
}

// setFlagsIf finishes a conditional comparison.
func (l *lifter) setFlagsIf(f flags) {
	holds, nzcv := l.condition(l.field(12, 4)), uint64(l.field(0, 4))
	for i, otherwise := range [5]uint64{nzcv >> 3, nzcv >> 2, nzcv >> 1, nzcv, nzcv>>3 ^ nzcv} {
		f[i] = l.Select(holds, f[i], l.Const(1, otherwise&1))
	}
	l.setFlags(f)
}

func (l *lifter) condition(code int) ir.Ref {
	var v ir.Ref
	switch code >> 1 {
	case 4: // ls
		v = l.Binary(ir.Or, l.Not(l.flag(C)), l.flag(Z))
	case 5: // lt
		v = l.flag(LT)
	case 6: // le
		v = l.Binary(ir.Or, l.flag(LT), l.flag(Z))
	case 7:
		return l.Const(1, 1)
	default: // eq, cs, mi, vs: these are the even codes, and the ones above are odd
		v, code = l.flag([4]ir.Reg{Z, C, N, V}[code>>1]), code^1
	}
	if code&1 == 0 {
		return l.Not(v)
	}
	return v
}

func (l *lifter) logicFlags(r ir.Ref) flags {
	sign, zero := l.Negative(r), l.Const(1, 0)
	return flags{sign, l.CompareConst(ir.Eq, r, 0), zero, zero, sign}
}

func (l *lifter) subtractFlags(a, b, r ir.Ref) flags {
	return flags{
		l.Negative(r), l.Compare(ir.Eq, a, b), l.Compare(ir.LessEqU, b, a),
		l.Compare(ir.SubOverflows, a, b), l.Compare(ir.LessS, a, b),
	}
}

func (l *lifter) addFlags(a, b, r ir.Ref) flags {
	if c := l.Ops[b]; c.Code == ir.Const && c.Imm != 0 {
		// Immediates are small, so this is a comparison with the negated constant.
		return l.subtractFlags(a, l.Const(l.Size(b), -c.Imm), r)
	}
	return l.carryFlags(r, l.Compare(ir.LessU, r, a), l.Compare(ir.AddOverflows, a, b))
}

func (l *lifter) carryFlags(r, carry, overflow ir.Ref) flags {
	sign := l.Negative(r)
	return flags{sign, l.CompareConst(ir.Eq, r, 0), carry, overflow, l.Binary(ir.Xor, sign, overflow)}
}

func (l *lifter) floatFlags(a, b ir.Ref) flags {
	less := l.Compare(ir.FLess, a, b)
	return flags{
		less, l.Compare(ir.FEq, a, b), l.Not(less),
		l.Compare(ir.FUnordered, a, b), l.Not(l.Compare(ir.FLessEq, b, a)),
	}
}

// packFlags gives the NZCV register.
func (l *lifter) packFlags() ir.Ref {
	v := l.Const(8, 0)
	for i := range 4 {
		v = l.Binary(ir.Or, v, l.ShiftBy(ir.Shl, l.widen(l.flag(N+ir.Reg(i))), 31-i))
	}
	return v
}

func (l *lifter) unpackFlags(v ir.Ref) flags {
	sign, overflow := l.TestBit(v, 31), l.TestBit(v, 28)
	return flags{sign, l.TestBit(v, 30), l.TestBit(v, 29), overflow, l.Binary(ir.Xor, sign, overflow)}
}
