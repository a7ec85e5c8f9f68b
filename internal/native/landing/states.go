package landing

import (
	"rea/internal/format/image"
	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// On 32-bit x86 no table says which scope an instruction is in. The function keeps a number for that in its frame.

// A point is what is known at the start of a block.
type point struct {
	values  program.FrameValues
	scope   int32
	reached bool
}

// unknownScope follows a store of something other than a state.
const unknownScope = image.NoScope - 1

type stateFollower struct {
	*scopePlanner
	points []point // by block
	queue  []int32
}

// followStates sets scopeAt, and reports whether each instruction that may throw is in a known scope.
func (pl *scopePlanner) followStates() bool {
	pl.scopeAt = map[uint64]int32{}
	x := stateFollower{scopePlanner: pl, points: make([]point, pl.fn.NumBlocks())}
	x.flow(0, point{values: pl.program.ValuesOnEntry(), scope: image.NoScope})
	for _, s := range pl.Funclets.List {
		x.enter(pl.fn.BlockAt(s.Entry), s.Depth+1, s.Outside)
		x.enter(pl.fn.BlockAt(s.Resumes[0]), s.Depth, s.Outside)
	}
	for ; len(x.queue) > 0; x.queue = x.queue[1:] {
		x.run(x.queue[0])
	}
	for _, scope := range pl.scopeAt {
		if scope == unknownScope {
			return false
		}
	}
	return true
}

func (x *stateFollower) enter(block int32, depth int, scope int32) {
	if block < 0 {
		return
	}
	at, platform := point{scope: scope}, x.program.Platform
	at.values.Registers[platform.Routines.Funclets.Frame] = program.FrameValue{Kind: program.InFrame, N: x.Funclets.Base}
	at.values.Registers[platform.Spec.SP] = program.FrameValue{Kind: program.InFrame, N: x.Funclets.SPAt(int32(depth))}
	x.flow(block, at)
}

func (x *stateFollower) flow(block int32, from point) {
	from.reached = true
	into := &x.points[block]
	if into.reached {
		from.scope = x.commonScope(from.scope, into.scope)
		from.values.Merge(&into.values)
		// The stack pointer is the same on every path, though what a callee pops may have been misjudged on one.
		sp := x.program.Platform.Spec.SP
		from.values.Registers[sp] = into.values.Registers[sp]
	}
	if *into != from {
		*into = from
		x.queue = append(x.queue, block)
	}
}

// commonScope returns the innermost scope that holds two others. The compiler lets
// paths with different states meet where nothing can throw before it sets the next.
func (x *stateFollower) commonScope(a, b int32) int32 {
	if a == unknownScope || b == unknownScope {
		return unknownScope
	}
	for a != b {
		a, b = min(a, b), x.Funclets.List[max(a, b)].Next
	}
	return a
}

func (x *stateFollower) run(index int32) {
	b, at := x.fn.Block(int(index)), x.points[index]
	p := x.program
	var code ir.Builder
	var test zeroTest
	for l := b.Lifter(); l.Lift(&code); code.Reset() {
		t, throws := x.throwerOf(&l, code.Ops)
		if throws {
			x.scopeAt[t.pc] = at.scope
		}
		for _, w := range at.values.Apply(p, code.Ops) {
			if w.Address == (program.FrameValue{Kind: program.InFrame, N: x.Funclets.Base - int64(p.Image.PointerSize)}) {
				at.scope = x.scopeOfState(w)
			}
		}
		if t.calls {
			site := x.sites.SiteAt(x.fn, l.PC, false)
			for r := range site.Prototype.Clobbers.All() {
				if int(r) < len(at.values.Registers) {
					at.values.Registers[r] = program.FrameValue{}
				}
			}
			at.values.Registers[p.Platform.Spec.SP].N += int64(site.Pops)
		}
		nameUnknown(&at.values, l.PC)
		test.note(code.Ops, &at.values)
	}
	for i, succ := range b.Succs() {
		if b.Exit() == program.Branches && test.decides && i == test.zeroSide {
			x.flow(succ, test.whereZero(at))
		} else {
			x.flow(succ, at)
		}
	}
	for _, e := range x.fn.Entrances() {
		if e.From == index {
			x.enter(e.Block, int(e.Depth), x.outside(at.scope, int(e.Depth)))
		}
	}
}

// outside returns the first scope from one on that is open after a catch block has ended.
func (x *stateFollower) outside(scope int32, depth int) int32 {
	for scope >= 0 && x.Funclets.List[scope].Depth > depth {
		scope = x.Funclets.List[scope].Next
	}
	return scope
}

func (x *stateFollower) scopeOfState(w program.FrameWrite) int32 {
	const byteStates = 256
	states, state := x.Funclets.States, w.Value.N
	if w.Size == 1 && len(states) <= byteStates { // mov byte [ebp-4], 2
		state = int64(uint8(state))
	}
	switch {
	case w.Value.Kind != program.Number, w.Size == 1 && len(states) > byteStates, state >= int64(len(states)):
		return unknownScope
	case state < 0:
		return image.NoScope
	}
	return states[state]
}

// nameUnknown tells apart the values that are not known after the instruction at pc.
func nameUnknown(values *program.FrameValues, pc uint64) {
	for r, v := range values.Registers {
		if v.Kind == program.NotKnown {
			values.Registers[r] = program.FrameValue{Kind: program.Named, N: int64(pc)*int64(len(values.Registers)) + int64(r)}
		}
	}
}

// A zeroTest follows a test to its branch. MSVC takes state 0 from a register that it has just found to be zero:
//
//	test eax, eax; jne failed; mov [ebp-4], eax
type zeroTest struct {
	tested   program.FrameValue
	flag     ir.Reg
	decides  bool
	zeroSide int
}

func (t *zeroTest) note(ops []ir.Op, values *program.FrameValues) {
	isFlag := func(op *ir.Op) bool { return op.Code == ir.Get && op.Reg == t.flag }
	for _, op := range ops {
		switch {
		case op.Code == ir.Put && ops[op.A].Code == ir.Eq:
			t.flag, t.tested = op.Reg, comparedWithZero(ops, &ops[op.A], values)
		case op.Code == ir.Put && op.Reg == t.flag, op.Code == ir.Call:
			t.tested = program.FrameValue{}
		case op.Code == ir.Branch && t.tested.Kind == program.Named && isFlag(&ops[op.A]):
			t.decides = true
		case op.Code == ir.Branch && t.tested.Kind == program.Named && ops[op.A].Code == ir.BoolNot:
			t.decides, t.zeroSide = isFlag(&ops[ops[op.A].A]), 1
		}
	}
}

// comparedWithZero returns the value of the whole register that an equality is about, as in test eax, eax.
func comparedWithZero(ops []ir.Op, equality *ir.Op, values *program.FrameValues) program.FrameValue {
	const wholeSize = 4
	x, y := &ops[equality.A], &ops[equality.B]
	if x.Code == ir.And && ops[x.A] == ops[x.B] {
		x = &ops[x.A]
	}
	isRegister := x.Code == ir.Get && x.Size == wholeSize && int(x.Reg) < len(values.Registers)
	if !isRegister || y.Code != ir.Const || y.Imm != 0 {
		return program.FrameValue{}
	}
	return values.Registers[x.Reg]
}

func (t *zeroTest) whereZero(at point) point {
	for r, v := range at.values.Registers {
		if v == t.tested {
			at.values.Registers[r] = program.FrameValue{Kind: program.Number}
		}
	}
	return at
}
