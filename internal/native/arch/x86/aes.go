package x86

import "rea/internal/native/ir"

// aes lifts the instructions of AES, and reports whether this is one.
func (l *lifter) aes() bool {
	const imc, enc, decLast, keygenAssist = 0x1db, 0x1dc, 0x1df, 0x2df
	switch op := l.op - map0F; {
	case op == imc:
		l.each(8, func(i int) ir.Ref { return l.Intrinsic(ir.AESUnmix, 8, l.lane(l.second(), i, 8)) })
	case op >= enc && op <= decLast:
		isLast, inverse := op&1 != 0, ir.Intrinsic(op>>1&1)
		l.each(8, func(i int) ir.Ref {
			half := l.Intrinsic(ir.AESSubstitute+inverse, 8, l.lane(l.first(), i, 8), l.lane(l.first(), i^1, 8))
			if !isLast {
				half = l.Intrinsic(ir.AESMix+inverse, 8, half)
			}
			return l.Binary(ir.Xor, half, l.lane(l.second(), i, 8))
		})
	case op == keygenAssist:
		l.each(4, func(i int) ir.Ref {
			// Where all columns are alike, shifting the rows changes nothing.
			columns := l.WithConst(ir.Mul, l.Resize(l.lane(l.second(), i|1, 4), 8), 1<<32|1)
			word := l.Resize(l.Intrinsic(ir.AESSubstitute, 8, columns, columns), 4)
			if i&1 == 0 {
				return word
			}
			return l.WithConst(ir.Xor, l.ShiftBy(ir.Rotr, word, 8), uint64(l.control(0, 8)))
		})
	default:
		return false
	}
	return true
}
