package proto

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"rea/internal/base/parallel"
	"rea/internal/format/image"
	"rea/internal/native/arch"
	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/types/ctype"
)

// A Table holds the prototypes of a program's functions. It is safe for concurrent use.
type Table struct {
	Model ctype.DataModel

	program       *program.Program
	spec          *arch.Spec
	regs          registers
	native, goABI *abi
	st0           ir.Reg // the top of the x87 stack, or ir.NoReg
	tlsDescriptor *foreign
	summaries     []summary // by Function.Index
	imports       sync.Map  // name to *foreign
	scratch       []live
	judged        bool
}

// Recover finds the prototype of every function in p.
func Recover(ctx context.Context, p *program.Program) (*Table, error) {
	t := newTable(p)
	t.parallel(ctx, (*sweeper).preview)
	t.parallel(ctx, (*sweeper).summarise)
	if err := t.solve(ctx); err != nil {
		return nil, err
	}
	for i := range t.summaries {
		s := &t.summaries[i]
		s.proto = t.describe(s)
		s.nodes, s.edges, s.callers = nil, nil, nil
		slices.SortStableFunc(s.calls, func(a, b call) int { return cmp.Compare(a.pc, b.pc) })
	}
	return t, nil
}

func newTable(p *program.Program) *Table {
	t := &Table{Model: p.DataModel(), program: p, spec: p.CPU.Spec()}
	t.st0 = topOfX87(t.spec)
	t.native, t.goABI = t.newABI(p.CPU.Convention(p.ABI)), t.newABI(p.CPU.Convention(arch.Go))
	for _, a := range []*abi{t.native, t.goABI} {
		a.unknown = t.foreignOf(unknownFunction(t.spec, a.Convention))
	}
	// A TLS descriptor's function takes and returns one register and preserves the rest.
	slot := inRegister(t.native.IntResults[0], t.spec.PointerSize, false)
	t.tlsDescriptor = t.foreignOf(&Prototype{
		Convention: t.native.Convention, Params: []Slot{slot}, Results: []Slot{slot}, Clobbers: ir.Regs(slot.Reg), Format: -1,
	})
	t.summaries = make([]summary, p.NumFunctions())
	for i, fn := range p.Functions() {
		t.summaries[i] = summary{fn: fn, abi: t.native}
		if fn.Go() {
			t.summaries[i].abi = t.goABI
		}
	}
	return t
}

func (t *Table) newABI(c *arch.Convention) *abi {
	return &abi{
		Convention:   c,
		args:         t.regs.track(c.IntArgs...) | t.regs.track(c.FloatArgs...),
		extra:        t.regs.track(c.ExtraArgs...),
		intResults:   t.regs.track(c.IntResults...),
		floatResults: t.regs.track(c.FloatResults...),
		x87:          t.regs.track(t.st0),
		volatile:     volatile(t.spec, c),
	}
}

// parallel applies work to every function, on every core. One that breaks it is left with nothing known of it.
func (t *Table) parallel(ctx context.Context, work func(*sweeper, *summary)) {
	sweepers := parallel.Workers(len(t.summaries), func() *sweeper { return &sweeper{Table: t} })
	failures := parallel.Each(ctx, sweepers, len(t.summaries), func(w *sweeper, i int) { work(w, &t.summaries[i]) })
	for _, failure := range failures {
		s := &t.summaries[failure.Index]
		s.nodes, s.edges, s.calls = nil, nil, nil
		s.failed = true
	}
}

// preview finds what the sweeps of s's callers need to follow their stack pointers.
func (w *sweeper) preview(s *summary) {
	if w.spec.PointerSize == 8 && w.program.ABI != arch.Windows {
		return
	}
	for i, b := range s.fn.Blocks() {
		if b.Exit() != program.Returns && s.fn.NumBlocks() > 5 {
			continue
		}
		w.code.Reset()
		for code := b.Walk(); code.Lift(&w.code); {
		}
		for _, op := range w.code.Ops {
			if op.Code == ir.Return {
				s.pops = int(min(op.Imm, maxStackArgs))
			}
			// A stack probe is a short loop that steps down a page at a time.
			if op.Code == ir.Const && op.Imm == 0x1000 && slices.Contains(b.Succs(), int32(i)) {
				s.probesStack = s.fn.NumBlocks() <= 5
			}
		}
	}
}

// describe turns a solved summary into a prototype.
func (t *Table) describe(s *summary) *Prototype {
	conv := s.abi
	if s.fn.Import() != nil {
		return t.library(s.fn.Import().Name, conv).proto
	}
	p := &Prototype{
		Convention: conv.Convention, Clobbers: s.writes, Pops: s.pops, Variadic: s.variadic, Format: -1,
		IntSaves: s.intSaves, FloatSaves: s.floatSaves, Failed: s.failed,
	}
	if !s.fn.NoReturn() {
		p.Results = resultSlots(t.spec, conv.Convention, t.regs.setOf(t.results(s)))
		p.MayReturn = len(p.Results) == 0 && s.strayResult && s.open()
	}
	if len(p.Results) == 1 && !p.Results[0].Float && s.narrow {
		p.Results[0].Size = 4
	}
	regs, wide := t.regs.setOf(s.params), t.regs.setOf(s.wide)
	add := func(r ir.Reg, float bool) {
		slot := inRegister(r, 4, float)
		if slot.Unused = !regs.Has(r); wide.Has(r) || slot.Unused && !float {
			slot.Size = t.spec.PointerSize
		}
		if !float && slot.Size == t.spec.PointerSize {
			slot.Pointee = s.pointee(t.regs.bit[r])
		}
		p.Params = append(p.Params, slot)
	}
	ints, floats := highest(conv.IntArgs, regs), highest(conv.FloatArgs, regs)
	if s.intSaves.Count > 0 {
		ints = s.intSaves.First
	} else if len(s.stack) > 0 && !s.fn.Go() && !s.stack[0].Float {
		ints = len(conv.IntArgs)
	}
	if conv.Positional {
		for i := range max(ints, floats) {
			if float := regs.Has(conv.FloatArgs[i]) && !regs.Has(conv.IntArgs[i]); float {
				add(conv.FloatArgs[i], true)
			} else {
				add(conv.IntArgs[i], false)
			}
		}
		ints, floats = 0, 0
	}
	for _, r := range conv.IntArgs[:ints] {
		add(r, false)
	}
	for _, r := range conv.FloatArgs[:floats] {
		add(r, true)
	}
	extra := func() {
		for _, r := range conv.ExtraArgs {
			if regs.Has(r) {
				add(r, false)
			}
		}
	}
	if t.spec.PointerSize == 4 {
		extra()
	}
	p.Params = append(p.Params, s.stack...)
	if t.spec.PointerSize == 8 {
		extra()
	}
	return p
}

// Of returns fn's prototype.
func (t *Table) Of(fn program.Function) *Prototype { return t.summaries[fn.Index()].proto }

// A Site is one call, or one jump to another function.
type Site struct {
	Callee    program.Function // nil for an import or an unknown target
	Import    *image.Import
	Prototype *Prototype
	// For a variadic or unknown callee, Prepared holds the registers that seem to
	// carry arguments, Doubtful those of them that the caller also reads, and Valid
	// all that no earlier call has overwritten.
	Prepared, Doubtful, Valid ir.RegSet
	Pops                      int
	// TLSDescriptor says that the call only computes a thread-local offset.
	TLSDescriptor bool
	// ProbesStack says that the call only commits the pages of a large frame.
	ProbesStack bool
	// MayLackArguments says that the callee may take more than its recovered prototype shows.
	MayLackArguments bool
}

// SiteAt describes fn's call at pc. A jump or a branch to another function has tail
// set. So has a block that falls into one, whose call is at the block's end.
func (t *Table) SiteAt(fn program.Function, pc uint64, tail bool) Site {
	s := &t.summaries[fn.Index()]
	i, _ := slices.BinarySearchFunc(s.calls, pc, func(c call, pc uint64) int { return cmp.Compare(c.pc, pc) })
	for ; i < len(s.calls) && s.calls[i].pc == pc; i++ {
		c := &s.calls[i]
		if c.tail != tail {
			continue
		}
		site := Site{
			Import: c.imported, Pops: int(c.pops), TLSDescriptor: c.declared == t.tlsDescriptor,
			Prepared: t.regs.setOf(c.needs), Doubtful: t.regs.setOf(c.doubtful &^ c.formatted),
			Valid: t.regs.setOf(c.valid &^ c.target),
		}
		if c.callee != nil {
			site.Callee, site.Prototype = c.callee.fn, c.callee.proto
			site.MayLackArguments = c.mayLackArguments()
			site.ProbesStack = c.callee.probesStack && !c.callee.restores.Empty()
		} else {
			site.Prototype = c.declared.proto
		}
		return site
	}
	return Site{Prototype: s.abi.unknown.proto}
}
