package program

import (
	"bytes"
	"slices"

	"rea/internal/base/binread"
	"rea/internal/format/image"
	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// MSVC's handlers are funclets: the runtime calls them, and they work in their function's frame. A catch block returns
// the address at which the function goes on. All that code is among the function's blocks, though no block leads to it.

// An Entrance is a block at which the runtime enters a function because of an exception.
type Entrance struct {
	Block int32
	// From is the block of a catch that returns its address, or -1 if a table gives that.
	From int32
	// Depth counts the funclets that are running there.
	Depth int32
	// Resumes says that code goes on there, rather than that a funclet starts.
	Resumes bool
}

// A handlerPart says what a block has to do with MSVC's handlers. The values after handlerOnly are bits.
type handlerPart uint8

const (
	ordinaryPart handlerPart = 0
	handlerOnly  handlerPart = 1 << (iota - 1)
	endsFunclet
	filterPart
	resumedPart
)

// Entrances returns f's. The caller must not change them.
func (f Function) Entrances() []Entrance { return rowsIn(f.p.entrances, f.row().entrances) }

// Scopes returns what MSVC's tables say about f's exceptions, or nil.
func (f Function) Scopes() *image.Scopes {
	if operand := f.row().registered; operand != 0 {
		return f.p.Image.RegisteredScopes(f.Entry(), operand)
	}
	return f.p.Image.ScopesOf(f.Entry())
}

// NeedsException reports whether only an Entrance leads to b.
func (b Block) NeedsException() bool { return b.row.part&handlerOnly != 0 }

// EndsFunclet reports whether b returns to the runtime. Its Exit is Stops.
func (b Block) EndsFunclet() bool { return b.row.part&endsFunclet != 0 }

// EndsFilter reports whether b returns the verdict of an __except block's filter.
func (b Block) EndsFilter() bool { return b.EndsFunclet() && b.row.part&filterPart != 0 }

// InCaller returns b as a part of a function that calls its own, where it cannot return. It ends a funclet instead.
func (b Block) InCaller() Block {
	row := *b.row
	if row.leaves() {
		row.exit = Stops
		row.part |= endsFunclet
	}
	return Block{b.fn, &row}
}

// A way is an Entrance whose places are not yet blocks.
type way struct {
	address, from uint64 // from is the end of a block, or 0
	depth         int32
	resumes       bool
	catches       bool // the funclet that runs there returns an address
}

func (e *explorer) findScopes() *image.Scopes {
	if !e.Platform.Habits.LinksHandlersOnStack {
		return e.Image.ScopesOf(e.c.entry)
	}
	for _, r := range e.refs {
		if r.Kind != TakesAddr || r.From < e.c.entry || r.From >= e.graph.blocks[0].end {
			continue
		}
		if scopes := e.Image.RegisteredScopes(e.c.entry, r.To); scopes != nil {
			e.b.registered = r.To
			return scopes
		}
	}
	return nil
}

// followScopes explores the function's funclets, and the code at which it goes on after them.
func (e *explorer) followScopes() {
	if e.Platform.Routines.Funclets == nil {
		return
	}
	scopes := e.findScopes()
	if scopes == nil || scopes.Partial || len(scopes.List) == 0 {
		return
	}
	e.b.steps += len(scopes.List)
	returns := e.b.returns
	e.part, e.cleanups = handlerOnly, e.cleanups[:0]
	for _, s := range scopes.List {
		depth := int32(s.Depth)
		if s.Kind == image.UnwindScope {
			e.cleanups = append(e.cleanups, s.Entry)
		}
		if s.HasFunclet() {
			e.addWay(way{address: s.Entry, depth: depth + 1, catches: s.Kind == image.CatchScope && s.Resumes[0] == 0})
		}
		for _, address := range s.Resumes {
			if address != 0 {
				e.addWay(way{address: address, depth: depth, resumes: true, catches: depth > 0})
			}
		}
	}
	slices.Sort(e.cleanups)
	for done := 0; done < len(e.ways) && e.b.steps <= e.limit; {
		e.followAll()
		ways := e.ways[done:]
		done = len(e.ways)
		for _, w := range ways {
			if w.catches {
				e.followReturnedAddresses(w)
			}
		}
	}
	e.part = ordinaryPart
	e.markFilters(scopes)
	e.b.returns = e.separateFunclets() || returns
}

// jumpsToDestructor recognises the end of "lea ecx, [ebp-24]; jmp destructor", which nothing else may call.
func (e *explorer) jumpsToDestructor(pc uint64, jump arch.Inst) bool {
	const longestPath, longestCleanup = 64, 1 << 10
	if e.part == ordinaryPart {
		return false
	}
	i, _ := slices.BinarySearch(e.cleanups, pc+1)
	if i == 0 || pc-e.cleanups[i-1] > longestPath || jump.Target-e.cleanups[i-1] < longestCleanup {
		return false
	}
	e.b.destructors = append(e.b.destructors, jump.Destination())
	return true
}

func (e *explorer) addWay(w way) {
	e.ways = append(e.ways, w)
	e.work = append(e.work, e.ownPlace(w.address))
}

func (e *explorer) linkEntrances() {
	g := &e.graph
	g.entrances = g.entrances[:0]
	for _, w := range e.ways {
		entrance := Entrance{Block: blockAt(g.blocks, w.address), From: -1, Depth: w.depth, Resumes: w.resumes}
		if w.from != 0 {
			entrance.From = blockHolding(g.blocks, w.from-1)
		}
		if entrance.Block >= 0 {
			g.entrances = append(g.entrances, entrance)
		}
	}
}

// reach returns the blocks that some others lead to, those too.
func (e *explorer) reach(from ...int32) []int32 {
	seen := map[int32]bool{}
	var all []int32
	for work := from; len(work) > 0; work = work[1:] {
		if i := work[0]; i >= 0 && !seen[i] {
			seen[i] = true
			all = append(all, i)
			work = append(work, e.graph.successors(i)...)
		}
	}
	e.b.steps += len(all)
	return all
}

// followReturnedAddresses goes on at each address that the catch block returns.
func (e *explorer) followReturnedAddresses(w way) {
	g := &e.graph
	for _, i := range e.reach(blockAt(g.blocks, w.address)) {
		if b := &g.blocks[i]; b.exit == Returns && b.part != ordinaryPart {
			for _, address := range e.returnedAddresses(i) {
				next := way{address: address, from: b.end, depth: w.depth - 1, resumes: true, catches: w.depth > 1}
				if !slices.Contains(e.ways, next) {
					e.addWay(next)
				}
			}
		}
	}
}

// returnedAddresses returns the addresses of code that may be in the result register at the end of a block.
func (e *explorer) returnedAddresses(last int32) (addresses []uint64) {
	const mostBlocks = 16
	g, t, result := &e.graph, &e.tracker, e.Platform.C.IntResults[0]
	untouched := value{kind: slotContent}
	work := []int32{last}
	for i := 0; i < len(work); i++ {
		b := &g.blocks[work[i]]
		t.restore([]binding{{value: untouched, reg: result}})
		t.run(b.place(), b.end)
		switch v := t.regs[result]; {
		case v == untouched && len(work) < mostBlocks:
			isListed := func(p int32) bool { return slices.Contains(work, p) }
			work = append(work, slices.DeleteFunc(slices.Clone(g.predecessors(work[i])), isListed)...)
		case (v.kind == pointer || v.kind == anchor) && e.code.at(v.n) != nil:
			addresses = append(addresses, v.n)
		default:
			return nil
		}
	}
	return addresses
}

func (e *explorer) markFilters(scopes *image.Scopes) {
	var entries []int32
	for _, s := range scopes.List {
		if s.Kind == image.ExceptScope && s.HasFunclet() {
			entries = append(entries, blockAt(e.graph.blocks, s.Entry))
		}
	}
	for _, i := range e.reach(entries...) {
		if b := &e.graph.blocks[i]; b.part != ordinaryPart && b.leaves() {
			b.part |= filterPart
		}
	}
}

// separateFunclets keeps the ends of funclets from passing for the function's own.
// It reports whether the function returns after an exception.
func (e *explorer) separateFunclets() (returns bool) {
	g := &e.graph
	var resumed []int32
	for _, entrance := range g.entrances {
		if b := &g.blocks[entrance.Block]; entrance.Resumes && b.part != ordinaryPart {
			b.part |= resumedPart
		}
		if entrance.Depth == 0 {
			resumed = append(resumed, entrance.Block)
		}
	}
	own := make([]bool, len(g.blocks))
	for _, i := range e.reach(resumed...) {
		own[i] = true
	}
	for i := range g.blocks {
		switch b := &g.blocks[i]; {
		case b.part == ordinaryPart || !b.leaves():
		case own[i]:
			returns = true
		default:
			b.exit = Stops
			b.part |= endsFunclet
		}
	}
	return returns
}

// enterHandler queues a block that no other has led to. The state after the prologue is the nearest that is known.
func (t *tracker) enterHandler(i int32) {
	if t.entries[i][0] < 0 {
		t.entries[i] = t.exits[0]
		t.queue = append(t.queue, i)
	}
}

// inHandler returns what one of b's instructions means to the function as a whole.
func (b Block) inHandler(s step, w *arch.Walker) step {
	isLast := w.After().PC == b.End() && b.EndsFunclet()
	loads := slices.ContainsFunc(s.ops, func(op ir.Op) bool { return op.Code == ir.Load })
	sp := b.fn.p.Code.Spec().SP
	// mov esp, [ebp-24] fetches the stack pointer that the prologue left, which an Entrance has already.
	reloadsStack := w.PC == b.Start() && b.row.part&resumedPart != 0 && loads && s.writes(sp) && !s.reads(sp)
	switch {
	case isLast && w.Inst.Flow == arch.Return && b.EndsFilter():
		// It only shows that the verdict is read.
		const intSize = 4
		s.ops = []ir.Op{{Code: ir.Get, Reg: b.fn.p.Platform.C.IntResults[0], Size: intSize, A: ir.None, B: ir.None, C: ir.None}}
	case reloadsStack, isLast && w.Inst.Flow == arch.Return:
		s.ops = nil
	case isLast && len(s.ops) > 0 && s.ops[len(s.ops)-1].Code == ir.Jump:
		s.ops[len(s.ops)-1].Code = ir.Call
	}
	return s
}

// throwsForCXX recognises _CxxThrowException where it is linked in. Nothing in its code shows that it never returns.
// It is short, and gives RaiseException the code that stands for every exception of C++.
func (e *explorer) throwsForCXX() bool {
	const longest, code = 256, "csm\xe0"
	b := &e.b
	raises := func(r Reference) bool { return r.Kind == Calls && e.importAt(r.To) == "RaiseException" }
	if e.Image.Format != image.PE || b.span.End-b.span.Start > longest || !slices.ContainsFunc(b.refs, raises) {
		return false
	}
	holdsCode := func(start, size uint64) bool {
		return bytes.Contains(binread.Clamp(e.Image.Bytes(start), 0, size), []byte(code))
	}
	names := func(r Reference) bool { return holdsCode(r.To, uint64(len(code))) }
	return holdsCode(b.span.Start, b.span.End-b.span.Start) || slices.ContainsFunc(b.refs, names)
}
