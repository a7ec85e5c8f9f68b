package program

import (
	"slices"

	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// step interprets w's next instruction, and reports whether there was one.
func (t *tracker) step(w *arch.Walker) bool {
	t.builder.Reset()
	if !w.Lift(&t.builder) {
		return false
	}
	t.interpret(w)
	return true
}

// interpret applies the builder's operations, which are those of w's instruction.
func (t *tracker) interpret(w *arch.Walker) {
	t.steps++
	pc := w.PC
	ops := t.builder.Ops
	t.values, t.target = slices.Grow(t.values[:0], len(ops))[:len(ops)], value{}
	word := uint8(t.Image.PointerSize)
	for i := range ops {
		op := &ops[i]
		var v value
		switch op.Code {
		case ir.Const:
			v = value{uint64(ir.Signed(op.Imm, int(op.Size))), number}
			if op.Size >= 4 && t.isAbsolute(op.Imm, pc, w.After().PC) {
				v = value{op.Imm, pointer}
			}
		case ir.Addr:
			v = value{op.Imm, pointer}
		case ir.Get:
			if op.Size == word && op.Offset == 0 {
				v = t.regs[op.Reg]
			}
		case ir.Put:
			t.put(op, w)
		case ir.ZeroExt, ir.SignExt:
			v = t.values[op.A]
			if v.kind != pointer && (v.kind != number || int64(v.n) < 0) {
				v = value{}
			}
		case ir.Add, ir.Sub:
			if op.Size == word {
				v = t.add(t.values[op.A], t.values[op.B], op.Code == ir.Sub)
			}
		case ir.And:
			if x := t.values[op.A]; x.kind == stack && t.values[op.B].kind == number {
				v = value{x.n - realigned, stack}
			}
		case ir.Load:
			v = t.load(op, pc)
		case ir.Store:
			t.store(op, pc)
		case ir.CallIntrinsic:
			if id := ir.Intrinsic(op.Imm); id == ir.AtomicLoad {
				t.report(pc, t.values[op.A], Reads)
			} else if id.IsAtomic() {
				t.report(pc, t.values[op.A], Writes)
			}
		case ir.Jump:
			t.target = t.values[op.A]
		case ir.Call:
			t.call(op, pc)
		}
		t.values[i] = v
	}
}

func (t *tracker) add(x, y value, subtract bool) value {
	if subtract && y.kind != number {
		return value{}
	} else if subtract {
		y.n = -y.n
	}
	if x.kind == number || x.kind == unknown || x.kind == displaced && y.kind != number {
		x, y = y, x
	}
	if x.kind == slotContent {
		x = value{t.slotTarget(x.n), pointer}
		if x.n == 0 {
			return value{}
		}
	}
	sum := x.n + y.n
	address := sum & ir.Mask(t.Image.PointerSize)
	switch [2]valueKind{x.kind, y.kind} {
	case [2]valueKind{anchor, number}, [2]valueKind{pointer, number}:
		if address == t.GOT {
			return value{address, anchor}
		}
		return value{address, pointer}
	case [2]valueKind{stack, number}, [2]valueKind{number, number}:
		return value{sum, x.kind}
	case [2]valueKind{anchor, unknown}:
		return value{x.n, anchored}
	case [2]valueKind{pointer, unknown}:
		return value{x.n, element}
	case [2]valueKind{number, unknown}, [2]valueKind{unknown, number}:
		return value{sum, displaced}
	case [2]valueKind{anchored, number}, [2]valueKind{anchor, displaced}:
		return value{address, element}
	}
	return value{}
}

func (t *tracker) put(op *ir.Op, w *arch.Walker) {
	v, source := t.values[op.A], &t.builder.Ops[op.A]
	if v.kind == unknown || int(op.Size) != t.Image.PointerSize || op.Offset != 0 {
		if t.regs[op.Reg].kind != unknown {
			t.set(op.Reg, value{})
		}
		return
	}
	switch source.Code {
	case ir.Addr:
		// An address that the decoder does not report is only part of one.
		if w.Describe().Access != arch.TakesAddr || v.n == t.GOT {
			v.kind = anchor
		}
	case ir.Add, ir.Sub:
		// Stepping a pointer along an object does not name another one.
		base := &t.builder.Ops[source.A]
		fromRegister := base.Code == ir.Get && t.values[source.A].kind != anchor && t.values[source.A].kind != unknown
		if !fromRegister || base.Reg != op.Reg && v.kind == pointer {
			t.report(w.PC, v, TakesAddr)
		}
	}
	if v.kind == number || v.kind > slotContent {
		v = value{}
	}
	t.set(op.Reg, v)
}

func (t *tracker) report(pc uint64, at value, kind RefKind) {
	if t.refs == nil {
		return
	}
	switch at.kind {
	case slotContent:
		if target := t.slotTarget(at.n); target != 0 {
			*t.refs = t.addData(*t.refs, Reference{From: pc, To: target, Kind: kind, Indirect: true})
		}
	case anchor, pointer, element:
		if at.kind != anchor || kind != TakesAddr {
			*t.refs = t.addData(*t.refs, Reference{From: pc, To: at.n, Kind: kind})
		}
	}
}

// firstAccess reports whether op is the instruction's first of its kind: a
// vector or a pair is lifted as several accesses to one object.
func (t *tracker) firstAccess(op *ir.Op) bool {
	for i := range t.builder.Ops {
		if other := &t.builder.Ops[i]; other.Code == op.Code {
			return other == op
		}
	}
	return false
}

func (t *tracker) load(op *ir.Op, pc uint64) value {
	at := t.values[op.A]
	if at.kind == unknown {
		return value{}
	}
	if at.kind != stack && t.firstAccess(op) {
		t.report(pc, at, Reads)
	}
	switch {
	case int(op.Size) != t.Image.PointerSize:
	case at.kind == stack:
		return t.spilled(at.n)
	case (at.kind == pointer || at.kind == anchor) && t.isSlot(at.n):
		return value{at.n, slotContent}
	case at.kind == pointer && t.stub:
		return value{at.n, slotContent}
	}
	return value{}
}

func (t *tracker) spilled(offset uint64) value {
	for _, s := range t.spills {
		if s.offset == offset {
			return s.value
		}
	}
	return value{}
}

func (t *tracker) store(op *ir.Op, pc uint64) {
	at, v := t.values[op.A], t.values[op.B]
	if at.kind != stack {
		if at.kind != unknown && t.firstAccess(op) {
			t.report(pc, at, Writes)
		}
		return
	}
	t.spills = slices.DeleteFunc(t.spills, func(s binding) bool { return s.offset == at.n })
	if int(op.Size) == t.Image.PointerSize && v.kind >= anchor && v.kind <= slotContent {
		if len(t.spills) == maxSpills {
			// The oldest are the likeliest to have been hoisted out of loops.
			t.spills = t.spills[:maxSpills-1]
		}
		t.spills = append(t.spills, binding{v, at.n, ir.NoReg})
	}
}

// call forgets only the results: code that reads another register afterwards
// was compiled knowing that the callee leaves it alone.
func (t *tracker) call(op *ir.Op, pc uint64) {
	t.target = t.values[op.A]
	if t.refs != nil && t.target.kind == slotContent {
		*t.refs = append(*t.refs, t.slotReference(pc, t.target.n, Calls))
	}
	for _, r := range t.convention.IntResults {
		t.set(r, value{})
	}
}

// argument returns what is known of a call's nth argument, just before the call.
func (t *tracker) argument(n int) value {
	if args := t.convention.IntArgs; n < len(args) {
		return t.regs[args[n]]
	}
	return t.spilled(t.regs[t.Code.Spec().SP].n + uint64(n*t.Image.PointerSize))
}
