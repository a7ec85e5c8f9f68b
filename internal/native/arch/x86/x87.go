package x86

import (
	"math"

	"rea/internal/native/ir"
)

// The x87 stack is eight slots that shift, so st0 is always the top. Arithmetic
// is lifted for the default control word; only conversions to integers follow
// its rounding bits, which is all that compilers change them for.

const extended = 10

func (l *lifter) st(i uint8) ir.Ref { return l.Get(ST0+ir.Reg(i), 0, extended) }

func (l *lifter) setST(i uint8, v ir.Ref) { l.Put(ST0+ir.Reg(i), 0, v) }

func (l *lifter) pushFloat(v ir.Ref) {
	for i := uint8(7); i > 0; i-- {
		l.setST(i, l.st(i-1))
	}
	l.setST(0, v)
}

func (l *lifter) popFloat() {
	for i := range uint8(7) {
		l.setST(i, l.st(i+1))
	}
	l.setST(7, l.Undef(extended))
}

func (l *lifter) extendedConst(v float64) ir.Ref {
	return l.Convert(ir.FConvert, extended, l.Const(8, math.Float64bits(v)))
}

func (l *lifter) liftX87() {
	// The opcode's low bits and the group, as two octal digits.
	form := uint8(l.op&7)<<3 | l.reg&7
	if l.memory {
		l.x87Memory(form)
	} else {
		l.x87Registers(form, l.rm&7)
	}
}

func (l *lifter) x87Memory(form uint8) {
	_, bytes := l.x87Access()
	size, group := int(bytes), form&7
	switch form {
	case 0o10, 0o50, 0o35:
		l.pushFloat(l.Convert(ir.FConvert, extended, l.read(size)))
	case 0o30, 0o70, 0o75:
		l.pushFloat(l.Convert(ir.FFromS, extended, l.read(size)))
	case 0o12, 0o13, 0o52, 0o53, 0o37:
		l.storeFloat(l.Convert(ir.FConvert, size, l.st(0)), group)
	case 0o31, 0o51, 0o71:
		l.storeFloat(l.Convert(ir.FToS, size, l.st(0)), group)
	case 0o32, 0o33, 0o72, 0o73, 0o77:
		l.storeFloat(l.Convert(ir.FToS, size, l.roundByControlWord(l.st(0))), group)
	case 0o15:
		l.Put(FPUControl, 0, l.read(2))
	case 0o17:
		l.write(l.Get(FPUControl, 0, 2))
	case 0o57:
		l.write(l.statusWord())
	default:
		if l.unknown = l.op&1 != 0; !l.unknown {
			convert := [2]ir.Opcode{ir.FConvert, ir.FFromS}[l.op>>1&1]
			l.x87Arithmetic(group, 0, l.Convert(convert, extended, l.read(size)))
		}
	}
}

// storeFloat pops in the odd groups.
func (l *lifter) storeFloat(v ir.Ref, group uint8) {
	if l.write(v); group&1 != 0 {
		l.popFloat()
	}
}

func (l *lifter) roundByControlWord(x ir.Ref) ir.Ref {
	mode, r := l.WithConst(ir.And, l.Get(FPUControl, 0, 2), 0xc00), l.Round(x, ir.RoundEven)
	for rounding := ir.RoundDown; rounding <= ir.RoundZero; rounding++ {
		r = l.Select(l.CompareConst(ir.Eq, mode, uint64(rounding)<<10), l.Round(x, rounding), r)
	}
	return r
}

// statusWord has the condition codes only: no exceptions, and no top of stack.
func (l *lifter) statusWord() ir.Ref {
	return l.Concat(l.packFlags(1, 0, []flagBit{{C0, 0}, {C1, 1}, {C2, 2}, {C3, 6}}), l.Const(1, 0))
}

// x87Arithmetic combines st0 with x and puts the result in register to.
func (l *lifter) x87Arithmetic(group, to uint8, x ir.Ref) {
	a, b := l.st(0), x
	if group == 2 || group == 3 {
		l.x87Compare(x, int(group-2))
		return
	}
	if group == 5 || group == 7 {
		a, b = b, a
	}
	l.setST(to, l.Binary([8]ir.Opcode{ir.FAdd, ir.FMul, 4: ir.FSub, ir.FSub, ir.FDiv, ir.FDiv}[group], a, b))
}

func (l *lifter) x87Compare(x ir.Ref, pops int) {
	l.compareFloats(l.st(0), x, C0, C3, C2)
	l.clearFlags(C1)
	for range pops {
		l.popFloat()
	}
}

func (l *lifter) x87Registers(form, i uint8) {
	switch group := form & 7; form {
	case 0o00, 0o01, 0o02, 0o03, 0o04, 0o05, 0o06, 0o07:
		l.x87Arithmetic(group, 0, l.st(i))
	case 0o40, 0o41, 0o44, 0o45, 0o46, 0o47:
		l.x87Arithmetic(group, i, l.st(i))
	case 0o60, 0o61, 0o64, 0o65, 0o66, 0o67:
		l.x87Arithmetic(group, i, l.st(i))
		l.popFloat()
	case 0o10:
		l.pushFloat(l.st(i))
	case 0o11:
		top, other := l.st(0), l.st(i)
		l.setST(0, other)
		l.setST(i, top)
	case 0o52, 0o53:
		if l.setST(i, l.st(0)); group == 3 {
			l.popFloat()
		}
	case 0o20, 0o21, 0o22, 0o23, 0o30, 0o31, 0o32, 0o33: // fcmov
		cc := [4]uint8{2, 4, 6, 10}[group] | uint8(l.op&1)
		l.setST(0, l.Select(l.conditionCode(cc), l.st(i), l.st(0)))
	case 0o35, 0o36, 0o75, 0o76: // fucomi, fcomi
		if l.compareFloats(l.st(0), l.st(i), CF, ZF, PF); form >= 0o70 {
			l.popFloat()
		}
	case 0o54, 0o55:
		l.x87Compare(l.st(i), int(group&1))
	case 0o25, 0o63:
		l.x87Compare(l.st(1), 2)
	case 0o50: // ffree
	case 0o70: // ffreep
		l.popFloat()
	case 0o15:
		l.loadConstant(i)
	default:
		l.x87Niladic(uint16(form)<<3 | uint16(i))
	}
}

func (l *lifter) x87Niladic(form uint16) {
	switch form {
	case 0o120, 0o342: // fnop, fnclex
	case 0o140:
		l.setST(0, l.Unary(ir.FNeg, l.st(0)))
	case 0o141:
		l.setST(0, l.Unary(ir.FAbs, l.st(0)))
	case 0o144:
		l.x87Compare(l.extendedConst(0), 0)
	case 0o145:
		l.examine(l.st(0))
	case 0o172:
		l.setST(0, l.Unary(ir.FSqrt, l.st(0)))
	case 0o174:
		l.setST(0, l.roundByControlWord(l.st(0)))
	case 0o343: // fninit
		l.Put(FPUControl, 0, l.Const(2, 0x37f))
	case 0o740:
		l.Put(RAX, 0, l.statusWord())
	default:
		l.unknown = true
	}
}

// loadConstant builds a 64-bit mantissa as the exact sum of two doubles.
func (l *lifter) loadConstant(i uint8) {
	c := [8]struct {
		mantissa uint64
		exponent int
	}{
		{1 << 63, 0}, {0xd49a784bcd1b8afe, 1}, {0xb8aa3b295c17f0bc, 0}, {0xc90fdaa22168c235, 1},
		{0x9a209a84fbcff799, -2}, {0xb17217f7d1cf79ac, -1},
	}[i]
	const rest = 0x7ff
	v := l.extendedConst(math.Ldexp(float64(c.mantissa&^rest), c.exponent-63))
	if c.mantissa&rest != 0 {
		v = l.Binary(ir.FAdd, v, l.extendedConst(math.Ldexp(float64(c.mantissa&rest), c.exponent-63)))
	}
	l.unknown = i == 7
	l.pushFloat(v)
}

// examine lifts fxam.
func (l *lifter) examine(x ir.Ref) {
	magnitude := l.Unary(ir.FAbs, x)
	// The least normal number is 2^-16382: four times the sixteenth power of 2^-1024.
	least := l.extendedConst(0x1p-1024)
	for range 4 {
		least = l.Binary(ir.FMul, least, least)
	}
	tiny := l.Compare(ir.FLess, magnitude, l.Binary(ir.FMul, least, l.extendedConst(4)))
	l.setFlag(C0, l.Not(l.Compare(ir.FLess, magnitude, l.extendedConst(math.Inf(1)))))
	l.setFlag(C1, l.Negative(l.Convert(ir.FConvert, 8, x)))
	l.setFlag(C2, l.Compare(ir.FLess, l.extendedConst(0), magnitude))
	l.setFlag(C3, tiny)
}
