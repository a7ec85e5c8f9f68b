package program

import (
	"cmp"
	"slices"
	"sort"

	"rea/internal/native/arch"
)

// lastFunctionAt returns the index of the last function whose entry is at or below address, or -1.
func (p *Program) lastFunctionAt(address uint64) int {
	return sort.Search(len(p.functions), func(i int) bool { return p.functions[i].entry > address }) - 1
}

// FunctionAt returns the function whose entry is address, if there is one.
func (p *Program) FunctionAt(address uint64) Function {
	if i := p.lastFunctionAt(address); i >= 0 && p.functions[i].entry == address {
		return p.Function(i)
	}
	return Function{}
}

// FunctionContaining returns the function whose code holds address, if there is one.
// Of several that share it, the nearest one that starts before it wins.
func (p *Program) FunctionContaining(address uint64) Function {
	if i := p.lastFunctionAt(address); i >= 0 {
		nearest := p.Function(i)
		if nearest.Entry() == address || nearest.BlockHolding(address).Exists() {
			return nearest
		}
	}
	owners := p.ownerTable()
	i := sort.Search(len(owners), func(i int) bool { return owners[i].End > address })
	if i < len(owners) && owners[i].Start <= address {
		return Function{p, owners[i].function}
	}
	return Function{}
}

func (p *Program) ownerTable() []ownedRange {
	p.ownersOnce.Do(func() {
		var all []ownedRange
		for _, f := range p.Functions() {
			for _, r := range f.Ranges() {
				all = append(all, ownedRange{r, f.index})
			}
		}
		slices.SortFunc(all, func(a, b ownedRange) int {
			return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.function, b.function))
		})
		var end uint64
		for _, r := range all {
			if r.End > end {
				r.Start, end = max(r.Start, end), r.End
				p.owners = append(p.owners, r)
			}
		}
	})
	return p.owners
}

// modeAt returns the mode that discovery read the instruction at pc in. Detached code
// is taken to be in its function's mode, and any other in that of the entry point.
func (p *Program) modeAt(pc uint64) arch.Mode {
	f := p.FunctionContaining(pc)
	if !f.Exists() {
		return p.Code.Dereference(p.Image.Entry).Mode
	}
	b := f.BlockHolding(pc)
	if !b.Exists() {
		return f.Mode()
	}
	w := b.Walk()
	w.Seek(pc)
	return w.After().Mode
}

func byEntry(functions []Function) []Function {
	slices.SortFunc(functions, func(a, b Function) int { return cmp.Compare(a.index, b.index) })
	return slices.Compact(functions)
}

// Callers returns the functions that call or tail-call f, by entry. Those that
// go through a stub are listed in its place; an import's include those that call its slot.
func (p *Program) Callers(f Function) []Function {
	targets := []uint64{f.Entry()}
	for _, r := range p.FunctionReferences(f) {
		if f.Import() != nil && r.Kind == Jumps {
			targets = append(targets, r.To)
		}
	}
	var callers []Function
	for i := 0; i < len(targets); i++ {
		for _, r := range p.ReferencesTo(targets[i], targets[i]+1) {
			switch caller := p.FunctionContaining(r.From); {
			case r.Kind > Jumps || !caller.Exists() || r.Kind == Jumps && caller == f:
			case !caller.Stub():
				callers = append(callers, caller)
			case !slices.Contains(targets, caller.Entry()):
				targets = append(targets, caller.Entry())
			}
		}
	}
	return byEntry(callers)
}

// Callees returns the functions that f calls or tail-calls, by entry. A stub
// for one of the image's own functions is replaced by that function.
func (p *Program) Callees(f Function) []Function {
	var callees []Function
	for _, r := range p.FunctionReferences(f) {
		callee := p.FunctionAt(r.To)
		if r.Kind > Jumps || !callee.Exists() || r.Kind == Jumps && callee == f {
			continue
		}
		if callee.Stub() && callee.Thunk().Exists() {
			callee = callee.Thunk()
		}
		callees = append(callees, callee)
	}
	return byEntry(callees)
}
