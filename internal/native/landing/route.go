package landing

import (
	"maps"
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// A Route leads from a landing pad, for one selector, to the call that begins a catch.
type Route struct {
	// Steps are run in turn, the last only as far as Begin.
	Steps []Step
	Begin uint64
	// Ends counts the catch blocks that the exception leaves on the way.
	Ends int
	last int32 // the index of the last block
}

// A Step is a block on a Route.
type Step struct {
	program.Block
	// Optional says that it need not run exactly once, because a destructor branches or loops.
	Optional bool
}

func (r *Route) size() (bytes uint64) {
	for _, b := range r.Steps {
		bytes += b.End() - b.Start()
	}
	return bytes
}

// A finding is what the code of a pad does with one selector.
type finding struct {
	route *Route
	// resists says that the route is no catch block's start: it may lead to another, or copies the object that was thrown.
	resists bool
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
	ends      int
}

func (m machine) clone() machine {
	return machine{maps.Clone(m.registers), maps.Clone(m.memory), m.ends}
}

// An explorer follows the code of one pad.
type explorer struct {
	*planner
	finding
	next map[int32][]int32 // the ways out of each block that was seen
	code ir.Builder
}

// mostBlocks bounds one exploration. Code that goes on for longer is taken for a handler.
const mostBlocks = 512

func (pl *planner) explore(e *Edge) finding {
	platform := pl.program.Platform
	m := machine{registers: map[ir.Reg]value{}, memory: map[uint64]value{}}
	// Any preserved register may be the frame's base. Their places are far apart, and fit in 32 bits.
	const spacing = 1 << 22
	for r := range platform.C.Preserved.All() {
		m.registers[r] = value{n: spacing * (uint64(r) + 1), isPlace: true}
	}
	m.registers[platform.Selector] = value{n: uint64(e.Selector) & ir.Mask(platform.Spec.PointerSize)}
	x := explorer{planner: pl, finding: finding{onlyEnds: true}, next: map[int32][]int32{}}
	x.visit(e.Pad, m)
	if x.route != nil {
		x.route.Steps = x.steps(e.Pad)
	}
	return x.finding
}

func (x *explorer) visit(index int32, m machine) {
	if _, seen := x.next[index]; seen {
		return
	}
	x.next[index] = nil
	b := x.fn.Block(int(index))
	succs, begin := x.run(b, &m)
	switch {
	case begin != 0:
		x.resists = x.resists || x.route != nil
		x.route = &Route{Begin: begin, Ends: m.ends, last: index}
		return
	case len(x.next) > mostBlocks, b.Exit() == program.Returns, b.Exit() == program.TailCalls:
		x.returns = true
		x.onlyEnds = false
		return
	case len(succs) > 1:
		x.onlyEnds = false
	}
	x.next[index] = succs
	for _, succ := range succs {
		x.visit(succ, m.clone())
	}
}

// run interprets a block. It returns the successors that it may take, or else the address of a call that begins a catch.
func (x *explorer) run(b program.Block, m *machine) (succs []int32, begin uint64) {
	succs = b.Succs()
	for w := b.Walk(); ; {
		x.code.Reset()
		if !w.Lift(&x.code) {
			return succs, 0
		}
		known := map[ir.Ref]value{}
		for i := range x.code.Ops {
			op := &x.code.Ops[i]
			if v, ok := x.apply(op, known, m); ok {
				known[ir.Ref(i)] = v
			}
			if op.Code == ir.Call && x.call(w.PC, m) == Begins {
				return nil, w.PC
			}
			if operand, ok := known[op.A]; ok && !operand.isPlace {
				succs = x.taken(b, op, operand.n, succs)
			}
		}
	}
}

// taken narrows a block's successors, if op is its branch or its jump through a table and has that operand.
func (x *explorer) taken(b program.Block, op *ir.Op, operand uint64, succs []int32) []int32 {
	isTarget := func(succ int32) bool { return x.fn.Block(int(succ)).Start() == operand }
	switch {
	case op.Code == ir.Branch && b.Exit() == program.Branches && operand != 0:
		return succs[:1]
	case op.Code == ir.Branch && b.Exit() == program.Branches:
		return succs[1:]
	case op.Code == ir.Jump && b.Exit() == program.Switches && slices.ContainsFunc(succs, isTarget):
		return succs[slices.IndexFunc(succs, isTarget):][:1]
	}
	return succs
}

func (x *explorer) call(pc uint64, m *machine) Role {
	site := x.sites.SiteAt(x.fn, pc, false)
	role := RoleOf(site)
	switch role {
	case Ends:
		m.ends++
	case Peeks:
		x.resists = true
	case Ordinary:
		x.calls++
		x.onlyEnds = false
	}
	for r := range site.Prototype.Clobbers.All() {
		delete(m.registers, r)
	}
	return role
}

// steps returns the blocks on the ways from the pad to the route's last, each before those that it leads to.
func (x *explorer) steps(pad int32) (steps []Step) {
	const none = -1
	last := x.route.last
	for _, index := range slices.Backward(x.postorder([]int32{pad}, none)) {
		after := x.postorder(x.next[index], none)
		if index == last || slices.Contains(after, last) {
			optional := slices.Contains(after, index) || slices.Contains(x.postorder([]int32{pad}, index), last)
			steps = append(steps, Step{x.fn.Block(int(index)), optional})
		}
	}
	// The last must stay last, where a loop makes the order free.
	at := slices.IndexFunc(steps, func(s Step) bool { return s.Block == x.fn.Block(int(last)) })
	return append(slices.Delete(slices.Clone(steps), at, at+1), steps[at])
}

// postorder returns the blocks that some lead to without passing one.
func (x *explorer) postorder(from []int32, avoided int32) (order []int32) {
	seen := map[int32]bool{avoided: true}
	var visit func(blocks []int32)
	visit = func(blocks []int32) {
		for _, index := range blocks {
			if !seen[index] {
				seen[index] = true
				visit(x.next[index])
				order = append(order, index)
			}
		}
	}
	visit(from)
	return order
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
		if table := x.program.Image.SegmentAt(a.n); hasA && !a.isPlace && table != nil && !table.Writable {
			n, ok := x.program.Image.Uint(a.n, size)
			return value{n: n}, ok
		}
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
