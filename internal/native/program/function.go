package program

import (
	"cmp"
	"slices"
	"sort"
	"sync"

	"rea/internal/format/image"
)

// FunctionAt returns the function whose entry is address, or nil.
func (p *Program) FunctionAt(address uint64) *Function {
	i := sort.Search(len(p.Functions), func(i int) bool { return p.Functions[i].Entry >= address })
	if i < len(p.Functions) && p.Functions[i].Entry == address {
		return p.Functions[i]
	}
	return nil
}

// Ranges returns the function's bytes, detached ones too, as sorted, disjoint, merged ranges.
func (f *Function) Ranges() []image.Range {
	return mergeRanges(blockRanges(slices.Clone(f.Detached), f.Blocks))
}

// An ownerIndex maps disjoint ranges of code to functions.
type ownerIndex struct {
	once   sync.Once
	ranges []ownedRange
}

type ownedRange struct {
	image.Range
	function *Function
}

// FunctionContaining returns the function whose code holds address, or nil. Of
// several that share it, the nearest one that starts before it wins.
func (p *Program) FunctionContaining(address uint64) *Function {
	i := sort.Search(len(p.Functions), func(i int) bool { return p.Functions[i].Entry > address })
	if i > 0 && (p.Functions[i-1].Entry == address || blockHolding(p.Functions[i-1].Blocks, address) >= 0) {
		return p.Functions[i-1]
	}
	p.owners.once.Do(p.indexOwners)
	ranges := p.owners.ranges
	i = sort.Search(len(ranges), func(i int) bool { return ranges[i].End > address })
	if i < len(ranges) && ranges[i].Start <= address {
		return ranges[i].function
	}
	return nil
}

func (p *Program) indexOwners() {
	var all []ownedRange
	for _, f := range p.Functions {
		for _, r := range f.Ranges() {
			all = append(all, ownedRange{r, f})
		}
	}
	slices.SortFunc(all, func(a, b ownedRange) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), a.function.Index-b.function.Index)
	})
	var end uint64
	for _, r := range all {
		if r.End > end {
			r.Start, end = max(r.Start, end), r.End
			p.owners.ranges = append(p.owners.ranges, r)
		}
	}
}

func byEntry(functions []*Function) []*Function {
	slices.SortFunc(functions, func(a, b *Function) int { return a.Index - b.Index })
	return slices.Compact(functions)
}

// Callers returns the functions that call or tail-call f, by entry. Those that
// go through a stub are listed in its place; an import's include those that call its slot.
func (p *Program) Callers(f *Function) []*Function {
	targets := []uint64{f.Entry}
	for _, r := range p.FunctionReferences(f) {
		if f.Import != nil && r.Kind == Jumps {
			targets = append(targets, r.To)
		}
	}
	var callers []*Function
	for i := 0; i < len(targets); i++ {
		for _, r := range p.ReferencesTo(targets[i], targets[i]+1) {
			switch caller := p.FunctionContaining(r.From); {
			case r.Kind > Jumps || caller == nil || r.Kind == Jumps && caller == f:
			case !caller.Stub:
				callers = append(callers, caller)
			case !slices.Contains(targets, caller.Entry):
				targets = append(targets, caller.Entry)
			}
		}
	}
	return byEntry(callers)
}

// Callees returns the functions that f calls or tail-calls, by entry. A stub
// for one of the image's own functions is replaced by that function.
func (p *Program) Callees(f *Function) []*Function {
	var callees []*Function
	for _, r := range p.FunctionReferences(f) {
		callee := p.FunctionAt(r.To)
		if r.Kind > Jumps || callee == nil || r.Kind == Jumps && callee == f {
			continue
		}
		if callee.Stub && callee.Thunk != nil {
			callee = callee.Thunk
		}
		callees = append(callees, callee)
	}
	return byEntry(callees)
}

// UnresolvedCalls returns the addresses of f's indirect calls and jumps whose targets are unknown.
func (p *Program) UnresolvedCalls(f *Function) []uint64 { return f.unresolved }
