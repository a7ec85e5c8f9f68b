package x86

import "rea/internal/native/ir"

// The control registers that ir.ReadControl names.
const (
	ExtendedStates = iota // XCR0
	ProcessorID           // TSC_AUX
	FirstSelector         // that of es; those of cs, ss, ds, fs and gs follow
)

func (l *lifter) liftControl() {
	switch l.op {
	case 0xc2, 0xc3:
		l.Return(int(uint16(l.imm)))
	case 0xc8: // enter
		l.unknown = l.imm>>16 != 0
		l.push(l.Get(RBP, 0, l.word))
		frame := l.Get(RSP, 0, l.word)
		l.Put(RBP, 0, frame)
		l.Put(RSP, 0, l.WithConst(ir.Add, frame, -uint64(l.imm)))
	case 0xc9: // leave
		l.Put(RBP, 0, l.popFrom(l.Get(RBP, 0, l.word), l.stackSize()))
	case 0xcc, 0xcd, 0xf1, 0xf4:
		switch {
		case l.traps():
			l.Trap()
		case uint8(l.imm) == 0x80 && l.word == 4:
			l.Syscall()
		default:
			l.unknown = true
		}
	case 0xd7: // xlat
		entry := l.Binary(ir.Add, l.Get(RBX, 0, l.word), l.Resize(l.Get(RAX, 0, 1), l.word))
		l.Put(RAX, 0, l.Load(1, l.inSegment(entry)))
	case 0xe0, 0xe1, 0xe2: // loopne, loope, loop
		count := l.WithConst(ir.Sub, l.Get(RCX, 0, int(l.addrSize)), 1)
		l.put(uint8(RCX), count)
		again := l.CompareConst(ir.Ne, count, 0)
		if l.op != 0xe2 {
			again = l.Binary(ir.And, again, l.conditionCode(5-uint8(l.op&1)))
		}
		l.Branch(again, l.target())
	case 0xe3: // jrcxz
		l.Branch(l.CompareConst(ir.Eq, l.Get(RCX, 0, int(l.addrSize)), 0), l.target())
	case 0xe8:
		l.directCall()
	case 0xe9, 0xeb:
		l.Jump(l.Addr(l.word, l.target()))
	default:
		l.unknown = true
	}
}

func (l *lifter) directCall() {
	switch target := l.target(); {
	case !l.cpu.fetchesPC(target, l.next):
		l.Call(l.Addr(l.word, target))
	case target == l.next:
		l.push(l.Addr(l.word, l.next))
	default:
		l.put(l.cpu.thunkRegister(target), l.Addr(l.word, l.next))
	}
}

func (l *lifter) indirect(group uint8) {
	switch group {
	case 2:
		if l.word == 4 && l.segment == 0x65 && l.base == noRegister && l.index == noRegister && l.disp == 0x10 {
			l.Syscall() // glibc keeps the kernel's entry point at gs:0x10
			return
		}
		l.Call(l.read(l.word))
	case 4:
		l.Jump(l.read(l.word))
	case 6:
		l.push(l.read(l.stackSize()))
	default:
		l.unknown = true
	}
}

func (l *lifter) system() {
	group := l.reg & 7
	switch op := l.op & 0xff; {
	case op == 0x05 && l.word == 8:
		l.Syscall()
	case op == 0x0b, op == 0xb9, op == 0xff:
		l.Trap()
	case op == 0x31:
		l.putPair(l.Intrinsic(ir.Timestamp, 8))
	case op == 0x01 && !l.memory && group == 7 && l.rm == 1: // rdtscp
		l.putPair(l.Intrinsic(ir.Timestamp, 8))
		l.put(uint8(RCX), l.Intrinsic(ir.ReadControl, 4, l.Const(4, ProcessorID)))
	case op == 0x01 && !l.memory && group == 2 && l.rm == 0: // xgetbv
		l.putPair(l.Intrinsic(ir.ReadControl, 8, l.Const(4, ExtendedStates)))
	case op == 0xa2:
		leaf, subleaf := l.Get(RAX, 0, 4), l.Get(RCX, 0, 4)
		for which, r := range [...]ir.Reg{RAX, RBX, RCX, RDX} {
			l.put(uint8(r), l.Intrinsic(ir.CPUID, 4, leaf, subleaf, l.Const(4, uint64(which))))
		}
	case op != 0xae:
		l.unknown = true
	case l.memory && group == 2:
		l.Put(MXCSR, 0, l.read(4))
	case l.memory && group == 3:
		l.write(l.Get(MXCSR, 0, 4))
	case l.memory && (group == 7 || group == 6 && l.prefix == prefix66): // clflush, clwb
	case !l.memory && group >= 5 && l.prefix == noPrefix:
		l.Intrinsic(ir.Fence, 0)
	case !l.memory && group < 2 && l.prefix == prefixF3: // rdfsbase, rdgsbase
		l.write(l.Get(FS+ir.Reg(group), 0, l.gprSize()))
	default:
		l.unknown = true
	}
}

// putPair writes 8 bytes to edx:eax.
func (l *lifter) putPair(v ir.Ref) {
	l.put(uint8(RAX), l.Extract(v, 0, 4))
	l.put(uint8(RDX), l.Extract(v, 4, 4))
}

// readSelector lifts a move from a segment register, with which the runtime of Windows fills a CONTEXT.
func (l *lifter) readSelector() {
	const segments = 6
	l.unknown = l.reg&7 >= segments
	selector := l.Extract(l.Intrinsic(ir.ReadControl, 4, l.Const(4, FirstSelector+uint64(l.reg&7))), 0, 2)
	if !l.memory {
		selector = l.Resize(selector, int(l.opSize))
	}
	l.write(selector)
}
