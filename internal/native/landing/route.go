package landing

import (
	"maps"
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// A Route leads from a landing pad, for one selector, to the call that begins a catch.
type Route struct {
	// Blocks are run in turn, the last only as far as Begin. Where a destructor branches, they take one of its ways.
	Blocks []program.Block
	Begin  uint64
	// Ends counts the catch blocks that the exception leaves on the way.
	Ends int
	last int32 // the index of the last block
}

func (r *Route) size() (bytes uint64) {
	for _, b := range r.Blocks {
		bytes += b.End() - b.Start()
	}
	return bytes
}

// A finding is what the code of a pad does with one selector.
type finding struct {
	route   *Route
	returns bool // the function may go on, though no catch is seen to begin
	calls   int
	// onlyEnds says that before it begins a catch or passes the exception on, it does no more than end catch blocks.
	onlyEnds bool
}

// A value is a number, or an address at a known distance from what a register held at the pad.
type value struct {
	n       uint64
	isPlace bool
}

// A machine knows a few values. That is enough to follow a selector through registers and the frame.
type machine struct {
	registers map[ir.Reg]value
	memory    map[uint64]value // by place
	path      []program.Block
	ends      int
}

func (m machine) clone() machine {
	return machine{maps.Clone(m.registers), maps.Clone(m.memory), slices.Clone(m.path), m.ends}
}

// An explorer follows the code of one pad.
type explorer struct {
	*planner
	finding
	seen map[int32]bool
	code ir.Builder
}

// mostBlocks bounds one exploration. Code that goes on for longer is taken for a handler.
const mostBlocks = 1024

func (pl *planner) explore(e *Edge) finding {
	platform := pl.program.Platform
	m := machine{registers: map[ir.Reg]value{}, memory: map[uint64]value{}}
	// Any preserved register may be the frame's base. Their places are far apart, and fit in 32 bits.
	const spacing = 1 << 22
	for r := range platform.C.Preserved.All() {
		m.registers[r] = value{n: spacing * (uint64(r) + 1), isPlace: true}
	}
	m.registers[platform.Selector] = value{n: uint64(e.Selector) & ir.Mask(platform.Spec.PointerSize)}
	x := explorer{planner: pl, finding: finding{onlyEnds: true}, seen: map[int32]bool{}}
	x.visit(e.Pad, m)
	return x.finding
}

func (x *explorer) visit(index int32, m machine) {
	if x.route != nil || x.seen[index] {
		return
	}
	x.seen[index] = true
	b := x.fn.Block(int(index))
	m.path = append(m.path, b)
	taken, decided := x.run(b, &m)
	succs := b.Succs()
	switch {
	case x.route != nil:
		x.route.last = index
		return
	case len(x.seen) > mostBlocks, b.Exit() == program.Returns, b.Exit() == program.TailCalls:
		x.returns = true
		x.onlyEnds = false
		return
	case decided && b.Exit() == program.Branches && taken:
		succs = succs[:1]
	case decided && b.Exit() == program.Branches:
		succs = succs[1:]
	case len(succs) > 1:
		x.onlyEnds = false
	}
	for _, succ := range succs {
		x.visit(succ, m.clone())
	}
}

// run interprets a block, and says whether its branch is taken if that is known.
func (x *explorer) run(b program.Block, m *machine) (taken, decided bool) {
	for w := b.Walk(); x.route == nil; {
		x.code.Reset()
		if !w.Lift(&x.code) {
			break
		}
		known := map[ir.Ref]value{}
		for i := range x.code.Ops {
			op := &x.code.Ops[i]
			if v, ok := x.apply(op, known, m); ok {
				known[ir.Ref(i)] = v
			}
			if op.Code == ir.Call {
				x.call(w.PC, m)
			}
			if condition, ok := known[op.A]; ok && op.Code == ir.Branch {
				taken, decided = condition.n != 0, true
			}
		}
	}
	return taken, decided
}

func (x *explorer) call(pc uint64, m *machine) {
	site := x.sites.SiteAt(x.fn, pc, false)
	switch RoleOf(site) {
	case Begins:
		x.route = &Route{Blocks: m.path, Begin: pc, Ends: m.ends}
	case Ends:
		m.ends++
	case Ordinary:
		x.calls++
		x.onlyEnds = false
	}
	for r := range site.Prototype.Clobbers.All() {
		delete(m.registers, r)
	}
}

// apply performs an operation, and returns its result if that is known.
func (x *explorer) apply(op *ir.Op, known map[ir.Ref]value, m *machine) (value, bool) {
	size := int(op.Size)
	a, hasA := known[op.A]
	b, hasB := known[op.B]
	switch op.Code {
	case ir.Get:
		v, ok := m.registers[op.Reg]
		return value{v.n >> (8 * op.Offset) & ir.Mask(size), v.isPlace}, ok
	case ir.Put:
		delete(m.registers, op.Reg)
		if hasA && size == x.program.Platform.Spec.Registers[op.Reg].Size {
			m.registers[op.Reg] = a
		}
		return value{}, false
	case ir.Load:
		v, ok := m.memory[a.n]
		return value{v.n & ir.Mask(size), v.isPlace}, ok && a.isPlace
	case ir.Store:
		delete(m.memory, a.n)
		if a.isPlace && hasB {
			m.memory[a.n] = b
		}
		return value{}, false
	}
	c, hasC := known[op.C]
	allKnown := (op.A < 0 || hasA) && (op.B < 0 || hasB) && (op.C < 0 || hasC)
	movesPlace := (op.Code == ir.Add || op.Code == ir.Sub) && !b.isPlace
	if !allKnown || (a.isPlace || b.isPlace || c.isPlace) && !movesPlace {
		return value{}, false
	}
	operandSize := size
	if op.A >= 0 {
		operandSize = x.code.Size(op.A)
	}
	n, ok := ir.Eval(op.Code, size, operandSize, a.n, b.n, c.n, op.Imm)
	return value{n, a.isPlace}, ok
}
