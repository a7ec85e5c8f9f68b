package ssa

import (
	"bytes"
	"slices"

	"rea/internal/native/ir"
)

// Below these sizes, stores read better as assignments.
const (
	minBlockSize  = 16
	minMoveStores = 2
	minFillStores = 3

	// A string needs fewer characters the more else speaks for it.
	minText           = 6
	minTextInPieces   = 4
	minTextInVariable = 3 // char s[4] = "abc"

	maxConstantBlock = 1 << 16
)

// recoverBlockOperations turns runs of stores back into the string, the memset
// or the memcpy that the compiler expanded.
func (f *Func) recoverBlockOperations() {
	starts := map[*Value]bool{}
	f.Each(func(v *Value) {
		for i, a := range v.Args {
			if a.Op == Local && v.Op == ir.Call && i > 0 {
				starts[a] = true
			}
		}
	})
	for _, b := range f.Blocks {
		m := storeMerger{f: f, block: b, starts: starts, replaced: map[*Value]*Value{}}
		m.findRuns()
		m.rewriteBlock()
	}
}

// A storeMerger finds the block operations in one basic block.
type storeMerger struct {
	f     *Func
	block *Block
	// starts holds the frame addresses that are handed on. Each starts an object, so nothing is merged across it.
	starts map[*Value]bool
	// run holds stores to one base, with nothing between them that could see their order.
	run []*Value
	// replaced maps the last store of a group to its block operation, and the others to nil.
	replaced map[*Value]*Value
}

func (m *storeMerger) findRuns() {
	copies := func(store *Value) bool { return store.Args[1].Op == ir.Load }
	for _, v := range m.block.Values {
		switch {
		case v.Op == ir.Store:
			if len(m.run) > 0 && baseOf(m.run[0].Args[0]) != baseOf(v.Args[0]) {
				m.endRun()
			}
			m.run = append(m.run, v)
		case v.Op == ir.Load && v.Uses == 1 && every(m.run, copies): // a copy may go on; isOneMove checks it
		case !v.IsPure():
			m.endRun()
		}
	}
	m.endRun()
}

func (m *storeMerger) rewriteBlock() {
	if len(m.replaced) == 0 {
		return
	}
	kept := make([]*Value, 0, len(m.block.Values))
	for _, v := range m.block.Values {
		if with, ok := m.replaced[v]; !ok {
			kept = append(kept, v)
		} else if with != nil {
			kept = append(kept, with)
		}
	}
	m.block.Values = kept
	m.f.changed = true
}

// endRun merges the contiguous groups in the run, and starts a new one.
func (m *storeMerger) endRun() {
	sorted := slices.Clone(m.run)
	slices.SortStableFunc(sorted, byAddress)
	for len(sorted) > 0 {
		group, isolated := m.firstGroup(sorted)
		sorted = sorted[len(group):]
		if !isolated {
			continue
		}
		merged := m.merge(group)
		if !merged && group[0].Args[1].Op == ir.Load {
			m.mergeByInstruction(group)
		}
	}
	m.run = m.run[:0]
}

// firstGroup returns the first stores that leave no gap and have one source. It also reports whether
// they are clear of the run's other stores, which would otherwise be reordered with them.
func (m *storeMerger) firstGroup(sorted []*Value) (group []*Value, isolated bool) {
	covered := bytesOf(sorted[0])
	n := 1
	for ; n < len(sorted); n++ {
		next := sorted[n]
		if bytesOf(next).Start > covered.End || !sameSource(sorted[0], next) || m.starts[next.Args[0]] {
			break
		}
		covered.End = max(covered.End, bytesOf(next).End)
	}
	overlapsAbove := n < len(sorted) && bytesOf(sorted[n]).Start < covered.End
	overlapsBelow := slices.ContainsFunc(m.run, func(v *Value) bool {
		return bytesOf(v).Start < covered.Start && bytesOf(v).End > covered.Start
	})
	return sorted[:n], !overlapsAbove && !overlapsBelow
}

// mergeByInstruction is for a copy whose ends might overlap. That is still one move for each vector instruction.
func (m *storeMerger) mergeByInstruction(group []*Value) {
	for len(group) > 0 {
		n := 1
		for n < len(group) && group[n].PC == group[0].PC {
			n++
		}
		m.merge(group[:n])
		group = group[n:]
	}
}

// merge replaces a group, which is sorted by address, if it makes a block operation.
func (m *storeMerger) merge(group []*Value) bool {
	covered := bytesOf(group[0])
	for _, v := range group {
		covered.End = max(covered.End, bytesOf(v).End)
	}
	inOrder := slices.DeleteFunc(slices.Clone(m.run), func(v *Value) bool { return !slices.Contains(group, v) })
	merged := m.f.blockOperation(m.block, group[0], inOrder, covered.size())
	if merged == nil {
		return false
	}
	merged.Block, merged.PC = m.block, inOrder[0].PC
	for _, v := range group {
		m.replaced[v] = nil
		m.f.account(v, Combined)
	}
	m.replaced[inOrder[len(inOrder)-1]] = merged
	return true
}

// sameSource reports whether two stores write constants, or copy from one place.
func sameSource(a, b *Value) bool {
	x, y := a.Args[1], b.Args[1]
	if x.Op == ir.Load && y.Op == ir.Load {
		return baseOf(x.Args[0]) == baseOf(y.Args[0]) && distance(x, y) == distance(a, b)
	}
	return x.IsConst() && y.IsConst()
}

// blockOperation returns the one value that does what stores do to size bytes from the lowest on, or nil.
func (f *Func) blockOperation(b *Block, lowest *Value, stores []*Value, size int64) *Value {
	address, first := lowest.Args[0], lowest.Args[1]
	if first.Op == ir.Load {
		if size < minBlockSize || len(stores) < minMoveStores || !isOneMove(b, stores) {
			return nil
		}
		return f.newValue(MoveBytes, 0, uint64(size), address, first.Args[0])
	}
	if !first.IsConst() || size > maxConstantBlock {
		return nil
	}
	data := make([]byte, size)
	for _, v := range stores {
		f.Program.Image.Order.Put(data[distance(lowest, v):][:v.Size], v.Args[1].Imm)
	}
	text := bytes.TrimRight(data, "\x00")
	fillsVariable := len(stores) == 1 && address.Op == Local && size == intSize && len(text) < len(data)
	shortest := minText
	if len(stores) > 1 {
		shortest = minTextInPieces
	} else if fillsVariable {
		shortest = minTextInVariable
	}
	switch {
	case isOneByteRepeated(data) && len(stores) >= minFillStores && size >= minBlockSize:
		return f.newValue(FillBytes, 0, uint64(size), address, f.Const(1, uint64(data[0])))
	case len(text) >= shortest && isText(text):
		v := f.newValue(StoreText, 0, uint64(size), address)
		v.Text = string(data)
		return v
	}
	return nil
}

func isOneByteRepeated(data []byte) bool { return bytes.Count(data, data[:1]) == len(data) }

// isText reports whether data is printable ASCII, at least half of it letters and digits.
func isText(data []byte) bool {
	letters := 0
	for _, c := range data {
		switch {
		case c >= 0x7f, c < ' ' && c != '\n' && c != '\t' && c != '\r':
			return false
		case c >= 'a' && c <= 'z', c >= 'A' && c <= 'Z', c >= '0' && c <= '9':
			letters++
		}
	}
	return 2*letters >= len(data) && len(data) > 0 && !isOneByteRepeated(data)
}

// isOneMove reports whether stores, with their loads, act as one memmove at the
// last of them: nothing else touches memory meanwhile, and no store can change
// what a later load reads.
func isOneMove(b *Block, stores []*Value) bool {
	loads := 0
	stored := false
	apart := areApart(stores[0].Args[1], stores[0])
	for _, v := range b.Values {
		switch {
		case v.Op == ir.Load && v.Uses == 1 && slices.ContainsFunc(stores, func(s *Value) bool { return s.Args[1] == v }):
			loads++
			if stored && !apart {
				return false
			}
		case v == stores[len(stores)-1]:
			return loads == len(stores)
		case slices.Contains(stores, v):
			stored = true
		case loads > 0 && v.HasEffect(), stored && !v.IsPure():
			return false
		}
	}
	return false
}
