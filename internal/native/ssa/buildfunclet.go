package ssa

import (
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/ir"
	"rea/internal/native/landing"
	"rea/internal/native/program"
	"rea/internal/native/proto"
)

// Each of MSVC's handlers is built as a copy of its funclet's blocks, between blocks that do what the runtime does.

// A funclet is one such copy. A nil funclet is the function itself.
type funclet struct {
	*image.Scope
	index  int32
	outer  *funclet // holds its try
	start  *Block
	end    *Block            // of any but a catch block, which may have several
	copies map[*Block]*Block // by original
	kept   map[ir.Reg]*Value // what the runtime gives back to the function afterwards
	land   *Value
}

type funcletKey struct {
	scope int32
	outer *funclet
	guard *Block // nil if all share it
}

// A placedBlock is a block, or its copy in a funclet, whose successors are yet to be linked.
type placedBlock struct {
	original *Block
	in       *funclet
}

type funcletBuilder struct {
	*builder
	funclets map[funcletKey]*funclet
	ends     map[*Block]int32 // the index of the source of each original that ends a funclet
	own      map[*Block]bool  // the function itself reaches it
	work     []placedBlock
}

// mostHandlerBlocks bounds the copies.
const mostHandlerBlocks = 1 << 14

// addFunclets is addGuards for MSVC's tables.
func (b *builder) addFunclets() {
	x := funcletBuilder{builder: b, funclets: map[funcletKey]*funclet{}, ends: map[*Block]int32{}, own: map[*Block]bool{}}
	b.runtimeSteps = map[*Block]func(){}
	b.quiet = map[*Block]bool{}
	for i, block := range b.blocks {
		if last := x.cutUp(block, true); b.Source.Block(i).EndsFunclet() {
			x.ends[last] = int32(i)
		}
	}
	limit := len(b.Blocks) + mostHandlerBlocks
	x.place(b.blocks[0], nil)
	for ; len(x.work) > 0 && b.failure == nil; x.work = x.work[1:] {
		x.finish(x.work[0])
		if len(b.Blocks) > limit {
			b.failure = ErrNotFolded
		}
	}
}

// place returns a block as a part of a funclet.
func (x *funcletBuilder) place(original *Block, in *funclet) *Block {
	switch {
	case in == nil && !x.own[original]:
		x.own[original] = true
		x.work = append(x.work, placedBlock{original, nil})
	case in != nil && in.copies[original] == nil:
		c := x.newBlock(original.Kind, original.Start)
		c.PC, c.Cases, c.table = original.PC, slices.Clone(original.Cases), original.table
		in.copies[original] = c
		x.source[c], x.runtimeSteps[c] = x.source[original], x.runtimeSteps[original]
		x.quiet[c] = in.Kind != image.CatchScope
		x.work = append(x.work, placedBlock{original, in})
	}
	if in == nil {
		return original
	}
	return in.copies[original]
}

func (x *funcletBuilder) finish(p placedBlock) {
	block, succs := x.place(p.original, p.in), p.original.Succs
	if block.Kind == Guard {
		succs = succs[:1]
	}
	for _, succ := range succs {
		placed := x.place(succ, p.in)
		if p.in != nil {
			link(block, placed)
		}
	}
	if block.Kind == Guard && x.quiet[block] {
		block.dropCondition()
	} else if block.Kind == Guard {
		x.addHandlers(block, p.in)
	}
	if index, ends := x.ends[p.original]; ends {
		block.Kind = Goto
		x.leave(block, index, p.in)
	}
	if x.quiet[block] && x.source[block].Exists() && x.Plan.Funclets.Structured && p.in.Next != image.NoScope {
		x.passedCode = append(x.passedCode, image.Range{Start: block.Start, End: x.source[block].End()})
	}
}

// step returns a block that stands for the runtime's work.
func (x *funcletBuilder) step(kind BlockKind, pc uint64, build func()) *Block {
	block := x.newBlock(kind, pc)
	x.runtimeSteps[block] = build
	return block
}

func (x *funcletBuilder) addHandlers(guard *Block, in *funclet) {
	guard.Cases = [][]uint64{nil}
	for i, e := range x.Plan.EdgesOf(guard.PC) {
		key := funcletKey{scope: e.Scope, outer: in}
		for n := 0; n < e.Route.Ends && key.outer != nil; n++ {
			key.outer = key.outer.outer
		}
		if x.Plan.Funclets.Apart {
			key.guard = guard
		}
		if x.funclets[key] == nil {
			x.funclets[key] = x.newFunclet(e.Scope, key.outer)
		}
		link(guard, x.funclets[key].start)
		guard.Cases = append(guard.Cases, []uint64{uint64(i)})
	}
}

func (x *funcletBuilder) blockAt(address uint64) *Block { return x.blocks[x.Source.BlockAt(address)] }

func (x *funcletBuilder) newFunclet(index int32, outer *funclet) *funclet {
	f := &funclet{Scope: &x.Plan.Funclets.List[index], index: index, outer: outer, copies: map[*Block]*Block{}}
	pc := max(f.Entry, f.Resumes[0])
	if !f.HasFunclet() && f.Kind != image.ExceptScope {
		pc = x.Plan.Funclets.RethrowAt(index)
	}
	f.start = x.step(Goto, pc, func() { x.enter(f) })
	if f.HasFunclet() {
		f.start.Start, f.start.PC = f.Entry, f.Entry
		link(f.start, x.place(x.blockAt(f.Entry), f))
	} else {
		link(f.start, x.endOf(f))
	}
	return f
}

// enter does what the runtime does before it calls a funclet.
func (b *builder) enter(f *funclet) {
	plan, rules, conv := b.Plan.Funclets, b.Program.Platform.Routines.Funclets, b.Prototype.Convention
	f.land = b.emit(Land, b.word, 0)
	f.kept = map[ir.Reg]*Value{}
	for r := range conv.Preserved.All() {
		f.kept[r] = b.regs.read(b.current, int(r))
	}
	b.forget(conv.Volatile())
	if !rules.KeepRegisters {
		b.forgetSaved()
	}
	b.put(b.Spec.SP, 0, b.local(plan.SPAt(int32(f.Depth+1))))
	b.put(rules.Frame, 0, b.local(plan.Base))
	object := b.local(plan.Base + f.Object)
	if rules.KeepRegisters {
		object = b.local(f.Object)
	}
	switch {
	case f.Kind == image.ExceptScope && rules.Exception != ir.NoReg:
		b.put(rules.Exception, 0, f.land)
	case f.Kind == image.ExceptScope:
		const informationBelowBase = 20
		b.emit(ir.Store, b.word, 0, b.local(plan.Base-informationBelowBase), f.land)
	case f.Kind == image.FinallyScope && rules.Exception != ir.NoReg:
		b.put(rules.Exception, 0, b.Const(b.word, 1)) // AbnormalTermination()
	case f.Kind == image.CatchScope && f.Object != 0 && f.Type.Name != "":
		caught := f.land
		if t := landing.ParseMicrosoft(f.Type, b.Program.Platform.Model); !f.ByReference && !t.IsPointer {
			caught = b.emit(ir.Load, t.Size, 0, caught)
		}
		b.emit(ir.Store, caught.size(), 0, object, caught)
	case f.Kind == image.ObjectScope:
		b.destroy(f.Entry, object)
	case f.Kind == image.PointerScope:
		b.destroy(f.Entry, b.emit(ir.Load, b.word, 0, object))
	}
}

// forgetSaved forgets the preserved registers that a function may use for itself.
func (b *builder) forgetSaved() {
	conv := b.Prototype.Convention
	for r := range conv.Preserved.All() {
		if b.onEntry(int(r)).Op == ir.Undef || slices.Contains(conv.ExtraArgs, r) {
			b.forget(ir.Regs(r))
		}
	}
}

// destroy calls a destructor that a table names.
func (b *builder) destroy(entry uint64, object *Value) {
	callee := proto.Destination(b.Program.FunctionAt(entry))
	site := proto.Site{Callee: callee, Prototype: b.env.Prototype(callee)}
	if callee.Import() != nil {
		site.Callee, site.Import = program.Function{}, callee.Import()
	}
	this := b.Prototype.Convention.IntArgs[0]
	site.Prepared, site.Valid = ir.Regs(this), ir.Regs(this)
	b.put(this, 0, object)
	b.callSite(site, b.leaf(ir.Addr, b.word, entry), false).quiet = true
}

// endOf returns the block that follows any funclet but a catch block.
func (x *funcletBuilder) endOf(f *funclet) *Block {
	if f.end != nil {
		return f.end
	}
	pc := x.Plan.Funclets.RethrowAt(f.index)
	if f.Kind == image.ExceptScope {
		f.end = x.step(Goto, f.Resumes[0], func() { x.decideOn(f) })
		link(f.end, x.blockAfter(f, x.blockAt(f.Resumes[0])))
		return f.end
	}
	f.end = x.step(Stop, pc, func() { x.emit(Step, 0, uint64(landing.Resumes)) })
	if x.Plan.EdgesOf(pc) != nil {
		guard := x.step(Guard, pc, func() { x.restore(f) })
		link(guard, f.end)
		f.end = guard
		x.addHandlers(guard, f)
	}
	return f.end
}

// decideOn ends a filter. The __except block is given the exception's code in the result register.
func (b *builder) decideOn(f *funclet) {
	result, verdict := b.Prototype.Convention.IntResults[0], b.Const(intSize, 1)
	if f.HasFunclet() {
		verdict = b.get(result, 0, intSize)
	}
	code := b.emit(ir.Load, intSize, 0, b.emit(ir.Load, b.word, 0, f.land))
	b.emit(Step, 0, uint64(landing.Decides), verdict)
	b.put(result, 0, b.resize(code, b.word))
}

// leave links a block that returns from a funclet.
func (x *funcletBuilder) leave(block *Block, source int32, f *funclet) {
	if f.Kind != image.CatchScope {
		link(block, x.endOf(f))
		return
	}
	// The result is the address to go on at, or its place in the table's list.
	var results []*Value
	var targets []*Block
	for i, address := range f.Resumes {
		if address != 0 {
			results, targets = append(results, x.Const(x.word, uint64(i))), append(targets, x.blockAt(address))
		}
	}
	for _, e := range x.Source.Entrances() {
		if target := x.blocks[e.Block]; e.From == source && f.Resumes[0] == 0 && !slices.Contains(targets, target) {
			results, targets = append(results, x.leaf(ir.Addr, x.word, target.Start)), append(targets, target)
		}
	}
	if targets == nil {
		x.failure = ErrNotFolded
		return
	}
	last, pc := len(targets)-1, x.source[block].End()-1
	for i, target := range targets[:last] {
		test := x.step(If, pc, func() {
			result := x.get(x.Prototype.Convention.IntResults[0], 0, x.word)
			x.current.Control = []*Value{x.binary(ir.Eq, result, results[i])}
		})
		link(block, test)
		link(test, x.blockAfter(f, target))
		block = test
	}
	link(block, x.blockAfter(f, targets[last]))
}

// blockAfter returns a block that ends the handling of an exception, and leads to target.
func (x *funcletBuilder) blockAfter(f *funclet, target *Block) *Block {
	block := x.step(Goto, f.start.PC, func() {
		x.emit(Step, 0, uint64(landing.Ends))
		x.restore(f)
	})
	link(block, x.place(target, f.outer))
	return block
}

// restore gives the registers the values with which the runtime lets the function go on.
func (b *builder) restore(f *funclet) {
	conv, plan := b.Prototype.Convention, b.Plan.Funclets
	if f.Kind == image.ExceptScope {
		b.forget(conv.Volatile().Without(conv.IntResults[0]))
	} else {
		b.forget(conv.Volatile())
	}
	if b.Program.Platform.Habits.LinksHandlersOnStack {
		b.forgetSaved()
		b.put(b.Spec.SP, 0, b.local(plan.SPAt(int32(f.Depth))))
		b.put(b.Program.Platform.Routines.Funclets.Frame, 0, b.local(plan.Base))
		return
	}
	for r, v := range f.kept {
		b.regs.write(b.current, int(r), v)
	}
}
