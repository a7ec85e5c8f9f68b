package x86

import "rea/internal/native/ir"

func (l *lifter) flag(f ir.Reg) ir.Ref { return l.Get(f, 0, 1) }

func (l *lifter) setFlag(f ir.Reg, v ir.Ref) { l.Put(f, 0, v) }

func (l *lifter) clearFlags(flags ...ir.Reg) {
	zero := l.Const(1, 0)
	for _, f := range flags {
		l.setFlag(f, zero)
	}
}

// condition evaluates the condition in the low four bits of the opcode.
func (l *lifter) condition() ir.Ref { return l.conditionCode(uint8(l.op & 15)) }

func (l *lifter) conditionCode(cc uint8) ir.Ref {
	v := l.flag([8]ir.Reg{OF, CF, ZF, CF, SF, PF, LT, LT}[cc>>1])
	if cc>>1&3 == 3 {
		v = l.Binary(ir.Or, v, l.flag(ZF))
	}
	if cc&1 != 0 {
		return l.Not(v)
	}
	return v
}

func (l *lifter) parityFlag(r ir.Ref) {
	l.setFlag(PF, l.Intrinsic(ir.EvenParity, 1, l.Extract(r, 0, 1)))
}

// resultFlags sets ZF, SF and PF, and returns SF.
func (l *lifter) resultFlags(r ir.Ref) ir.Ref {
	zero := l.Const(l.Size(r), 0)
	sign := l.Compare(ir.LessS, r, zero)
	l.setFlag(ZF, l.Compare(ir.Eq, r, zero))
	l.setFlag(SF, sign)
	l.parityFlag(r)
	return sign
}

func (l *lifter) logicFlags(r ir.Ref) {
	l.setFlag(LT, l.resultFlags(r))
	l.clearFlags(CF, OF)
}

// zeroFlags sets the flags of a result that is known to be zero.
func (l *lifter) zeroFlags() {
	one := l.Const(1, 1)
	l.setFlag(ZF, one)
	l.setFlag(PF, one)
	l.clearFlags(CF, OF, SF, LT)
}

// overflowFlags sets OF, and LT from it and the sign.
func (l *lifter) overflowFlags(sign, overflow ir.Ref) {
	l.setFlag(OF, overflow)
	l.setFlag(LT, l.Binary(ir.Xor, sign, overflow))
}

// addFlags sets every flag of r = a + b but the carry.
func (l *lifter) addFlags(a, b, r ir.Ref) {
	sign, overflow := l.resultFlags(r), l.Compare(ir.AddOverflows, a, b)
	if c := l.Ops[b]; c.Code == ir.Const && c.Imm != 1<<(8*c.Size-1) {
		l.setFlag(OF, overflow)
		l.setFlag(LT, l.CompareConst(ir.LessS, a, -c.Imm))
		return
	}
	l.overflowFlags(sign, overflow)
}

func (l *lifter) add(a, b ir.Ref) ir.Ref {
	r := l.Binary(ir.Add, a, b)
	l.addFlags(a, b, r)
	l.setFlag(CF, l.Compare(ir.LessU, r, a))
	return r
}

func (l *lifter) subtract(a, b ir.Ref) ir.Ref {
	r := l.Binary(ir.Sub, a, b)
	l.setFlag(ZF, l.Compare(ir.Eq, a, b))
	l.setFlag(CF, l.Compare(ir.LessU, a, b))
	l.setFlag(LT, l.Compare(ir.LessS, a, b))
	l.setFlag(SF, l.Negative(r))
	l.setFlag(OF, l.Compare(ir.SubOverflows, a, b))
	l.parityFlag(r)
	return r
}

// compareFloats sets three flags as comisd does CF, ZF and PF.
func (l *lifter) compareFloats(a, b ir.Ref, below, equal, unordered ir.Reg) {
	nan := l.Compare(ir.FUnordered, a, b)
	l.setFlag(below, l.Not(l.Compare(ir.FLessEq, b, a)))
	l.setFlag(equal, l.Binary(ir.Or, l.Compare(ir.FEq, a, b), nan))
	l.setFlag(unordered, nan)
	if below == CF {
		l.clearFlags(OF, SF, LT)
	}
}

// A flagBit is a flag's position in a packed register.
type flagBit struct {
	flag ir.Reg
	bit  int
}

// The auxiliary carry is not kept, and reads as clear.
var eflagsBits = [...]flagBit{{CF, 0}, {PF, 2}, {ZF, 6}, {SF, 7}, {OF, 11}}

func (l *lifter) packFlags(size int, fixed uint64, bits []flagBit) ir.Ref {
	v := l.Const(size, fixed)
	for _, b := range bits {
		v = l.Binary(ir.Or, v, l.ShiftBy(ir.Shl, l.Resize(l.flag(b.flag), size), b.bit))
	}
	return v
}

func (l *lifter) unpackFlags(v ir.Ref, bits []flagBit) {
	for _, b := range bits {
		l.setFlag(b.flag, l.TestBit(v, b.bit))
	}
	l.setFlag(LT, l.Binary(ir.Xor, l.flag(SF), l.flag(OF)))
}

func (l *lifter) moveFlags() {
	switch l.op {
	case 0x9c: // pushf
		l.push(l.packFlags(l.stackSize(), 0x202, eflagsBits[:]))
	case 0x9d: // popf
		l.unpackFlags(l.pop(l.stackSize()), eflagsBits[:])
	case 0x9e: // sahf
		l.unpackFlags(l.Get(RAX, 1, 1), eflagsBits[:4])
	case 0x9f: // lahf
		l.Put(RAX, 1, l.packFlags(1, 2, eflagsBits[:4]))
	case 0xf5: // cmc
		l.setFlag(CF, l.Not(l.flag(CF)))
	default: // clc, stc
		l.setFlag(CF, l.Const(1, uint64(l.op&1)))
	}
}
