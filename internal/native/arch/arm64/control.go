package arm64

import (
	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// System registers, as mrs encodes them. ir.ReadControl uses the same numbers.
const (
	sysNZCV    = 0x5a10
	sysFPCR    = 0x5a20
	sysFPSR    = 0x5a21
	sysZeroing = 0x5807 // DCZID_EL0
	sysTPIDR   = 0x5e82
	sysTPIDRRO = 0x5e83 // where Apple keeps the thread pointer
	sysCounter = 0x5f02 // CNTVCT_EL0
)

func (l *lifter) controlGroup(c *cpu) {
	switch flow, target := l.flow(l.pc); flow {
	case arch.Jump:
		l.Jump(l.Addr(8, target))
	case arch.Call:
		if register, ok := c.calledThrough(flow, target); ok {
			l.Call(l.get(register, 8))
		} else {
			l.Call(l.Addr(8, target))
		}
	case arch.Branch:
		l.Branch(l.branchCondition(), target)
	case arch.IndirectJump:
		l.Jump(l.get(l.rn(), 8))
	case arch.IndirectCall:
		l.Call(l.get(l.rn(), 8))
	case arch.Return:
		l.Return(0)
	case arch.Trap:
		l.Trap()
	default:
		l.system()
	}
}

func (l *lifter) branchCondition() ir.Ref {
	switch {
	case l.bit(30):
		return l.condition(l.field(0, 4))
	case !l.bit(25): // cbz, cbnz
		return l.CompareConst(choose(l.bit(24), ir.Ne, ir.Eq), l.get(l.rd(), l.size()), 0)
	}
	set := l.TestBit(l.get(l.rd(), l.size()), l.field(31, 1)<<5|l.field(19, 5))
	if l.bit(24) {
		return set
	}
	return l.Not(set)
}

func (l *lifter) system() {
	switch {
	case l.is(0xfffff01f, nop): // hints, which include bti and the signing of the return address
	case l.is(0xffe0001f, 0xd4000001):
		l.Syscall()
	case l.is(0xfffff0df, 0xd503309f): // dsb, dmb
		l.Intrinsic(ir.Fence, 0)
	case l.is(0xfffff01f, 0xd503301f): // clrex, isb, sb
	case l.is(0xfffffeff, 0xd503405f): // msr dit, which only affects timing
	case l.is(0xffffffe0, 0xd50b7420): // dc zva
		log := l.WithConst(ir.And, l.Intrinsic(ir.ReadControl, 8, l.Const(4, sysZeroing)), 15)
		bytes := l.Binary(ir.Shl, l.Const(8, 4), log)
		l.Intrinsic(ir.Fill, 0, l.Binary(ir.And, l.get(l.rd(), 8), l.Unary(ir.Neg, bytes)), l.Const(1, 0), bytes)
	case l.is(0xfffff0e0, 0xd50b7020): // cleaning and invalidating caches
	case l.is(0xfff00000, 0xd5300000):
		l.put(l.rd(), l.readSystem(l.field(5, 15)))
	case l.is(0xfff00000, 0xd5100000):
		l.writeSystem(l.field(5, 15), l.get(l.rd(), 8))
	default:
		l.unknown = true
	}
}

func systemSlot(register int) ir.Reg {
	switch register {
	case sysTPIDR, sysTPIDRRO:
		return TPIDR
	case sysFPCR:
		return FPCR
	case sysFPSR:
		return FPSR
	}
	return ir.NoReg
}

func (l *lifter) readSystem(register int) ir.Ref {
	switch slot := systemSlot(register); {
	case slot != ir.NoReg:
		return l.Get(slot, 0, 8)
	case register == sysNZCV:
		return l.packFlags()
	case register == sysCounter:
		return l.Intrinsic(ir.Timestamp, 8)
	}
	return l.Intrinsic(ir.ReadControl, 8, l.Const(4, uint64(register)))
}

func (l *lifter) writeSystem(register int, v ir.Ref) {
	if slot := systemSlot(register); slot != ir.NoReg {
		l.Put(slot, 0, v)
	} else if l.require(register == sysNZCV) {
		l.setFlags(l.unpackFlags(v))
	}
}
