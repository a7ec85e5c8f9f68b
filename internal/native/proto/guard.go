package proto

import (
	"rea/internal/format/image"
	"rea/internal/native/arch"
	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// A guardRole is what a routine of Control Flow Guard does for its caller. See abi.FlowGuard.
type guardRole uint8

const (
	notGuard guardRole = iota
	checks
	dispatches
)

// guardRoleOf says whether a call of target is one of Control Flow Guard.
func (t *solver) guardRoleOf(target fact) guardRole {
	guard := t.platform.Routines.Guard
	if guard == nil {
		return notGuard
	}
	// The way may lead through thunks. That of eXtended Flow Guard only jumps through the ordinary pointer.
	const mostHops = 4
	throughPointer := false
	for range mostHops {
		if target.kind == fromSlot {
			r := t.program.Image.RelocationAt(target.n)
			if r != nil && r.Kind != image.Internal || !IsFixed(t.program.Image, target.n) {
				return notGuard
			}
			address, _ := t.program.Image.Pointer(target.n)
			target, throughPointer = fact{constant, address}, true
		}
		fn := t.program.FunctionAt(target.n)
		if target.kind != constant || !fn.Exists() {
			return notGuard
		}
		code := fn.Block(0).Walk()
		code.Decode()
		switch inst := code.Inst; {
		case inst.Flow == arch.Jump:
			target = fact{constant, inst.Target}
		case inst.Flow == arch.IndirectJump && inst.Access == arch.Reads:
			target = fact{fromSlot, inst.Data}
		case inst.Flow == arch.IndirectJump && jumpsThrough(&code, guard.Dispatched):
			return dispatches
		case inst.Flow == arch.Return && throughPointer && t.summaries[fn.Index()].pops == 0:
			return checks
		default:
			return notGuard
		}
	}
	return notGuard
}

func jumpsThrough(code *arch.Walker, r ir.Reg) bool {
	var b ir.Builder
	code.Operations(&b)
	target := b.Ops[b.Ops[len(b.Ops)-1].A]
	return target.Code == ir.Get && target.Reg == r
}

// readGuarded notes that a routine of Control Flow Guard reads the target in r, and returns what is known of that.
func (w *sweeper) readGuarded(r ir.Reg) fact {
	w.code.Reset()
	w.code.Get(r, 0, w.spec.PointerSize)
	return w.get(&w.code.Ops[0])
}

// noteCheck keeps a call of the check, which C has no need of, out of the function's calls.
func (w *sweeper) noteCheck(pc uint64, routine fact) {
	w.readGuarded(w.platform.Routines.Guard.Checked)
	w.checks = append(w.checks, check{pc, w.standIn(routine)})
}

// A check is a call of Control Flow Guard's check.
type check struct {
	pc      uint64
	standIn program.Function
}

func (t *solver) standIn(routine fact) program.Function {
	if routine.kind == fromSlot {
		routine.n, _ = t.program.Image.Pointer(routine.n)
	}
	return t.program.FunctionAt(routine.n)
}
