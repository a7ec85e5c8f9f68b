package arm64

import (
	"rea/internal/native/arch"
	"rea/internal/native/arch/emit"
	"rea/internal/native/ir"
)

// A lifter lifts one instruction. It lives on the stack: dispatch is by switch,
// because a call through a table of functions would move it to the heap.
type lifter struct {
	emit.Builder
	word
	pc      uint64
	unknown bool // the instruction has no model, whatever was emitted so far
}

func (c *cpu) Lift(b *ir.Builder, code []byte, pc uint64, _ arch.State) (int, arch.Mode) {
	w, ok := fetch(code)
	if !ok {
		return 0, 0
	}
	l, start := lifter{Builder: emit.Builder{Builder: b}, word: w, pc: pc}, len(b.Ops)
	switch w.field(25, 4) {
	case 0b0000:
		l.require(w>>16 == 0)
		l.Trap()
	case 0b1000, 0b1001:
		l.immediateGroup()
	case 0b1010, 0b1011:
		l.controlGroup(c)
	case 0b0100, 0b0110, 0b1100, 0b1110:
		if w != pushShadowStack && w != popShadowStack {
			l.memoryGroup()
		}
	case 0b0101, 0b1101:
		l.registerGroup()
	case 0b0111, 0b1111:
		if w.is(0x50000000, 0x10000000) {
			l.floatGroup()
		} else {
			l.vectorGroup()
		}
	default:
		l.unknown = true
	}
	if l.unknown {
		b.Ops = b.Ops[:start]
		b.Unmodelled()
	}
	return 4, 0
}

// require gives up on the instruction unless ok, which it returns.
func (l *lifter) require(ok bool) bool {
	l.unknown = l.unknown || !ok
	return ok
}

// get reads general register n, where 31 is zero.
func (l *lifter) get(n, size int) ir.Ref {
	if n == zeroRegister {
		return l.Const(size, 0)
	}
	return l.getOrSP(n, size)
}

func (l *lifter) getOrSP(n, size int) ir.Ref { return l.Get(ir.Reg(n), 0, size) }

// put writes general register n, zero-extended, where 31 discards.
func (l *lifter) put(n int, v ir.Ref) {
	if n != zeroRegister {
		l.putOrSP(n, v)
	}
}

func (l *lifter) putOrSP(n int, v ir.Ref) { l.Put(ir.Reg(n), 0, l.widen(v)) }

// widen zero-extends v to a whole slot.
func (l *lifter) widen(v ir.Ref) ir.Ref {
	if op := l.Ops[v]; op.Code == ir.Const && op.Size < 8 {
		return l.Const(8, op.Imm)
	}
	return l.Convert(ir.ZeroExt, 8, v)
}

// lane reads element i of vector register n.
func (l *lifter) lane(n, i, size int) ir.Ref {
	return l.Get(Vector(n&31)+ir.Reg(i*size/8), i*size%8, size)
}

func (l *lifter) putLane(n, i int, v ir.Ref) {
	size := l.Size(v)
	l.Put(Vector(n&31)+ir.Reg(i*size/8), i*size%8, v)
}

// putScalar writes the lowest element of vector register n and clears the rest.
func (l *lifter) putScalar(n int, v ir.Ref) {
	l.putLane(n, 0, l.widen(v))
	l.clearUpper(n)
}

func (l *lifter) clearUpper(n int) { l.putLane(n, 1, l.Const(8, 0)) }

func (l *lifter) offset(x ir.Ref, by int64) ir.Ref {
	if by == 0 {
		return x
	}
	return l.WithConst(ir.Add, x, uint64(by))
}

func choose[T any](cond bool, yes, no T) T {
	if cond {
		return yes
	}
	return no
}
