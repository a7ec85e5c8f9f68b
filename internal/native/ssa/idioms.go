package ssa

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"

	"rea/internal/native/ir"
)

// recoverBlockOperations turns runs of stores back into the string, the memset
// or the memcpy that the compiler expanded.
func (f *Func) recoverBlockOperations() {
	// An address that is handed on starts an object, so no run is merged across it.
	starts := map[*Value]bool{}
	f.Each(func(v *Value) {
		for i, a := range v.Args {
			if a.Op == Local && v.Op == ir.Call && i > 0 {
				starts[a] = true
			}
		}
	})
	for _, b := range f.Blocks {
		var run []*Value
		replaced := map[*Value]*Value{}
		flush := func() {
			if len(run) > 0 {
				f.mergeStores(b, run, starts, replaced)
			}
			run = run[:0]
		}
		for _, v := range b.Values {
			switch {
			case v.Op == ir.Store:
				if len(run) > 0 && baseOf(run[0].Args[0]) != baseOf(v.Args[0]) {
					flush()
				}
				run = append(run, v)
			case v.Op == ir.Load && v.Uses == 1 && !slices.ContainsFunc(run, func(s *Value) bool { return s.Args[1].Op != ir.Load }):
			case !v.IsPure():
				flush()
			}
		}
		if flush(); len(replaced) == 0 {
			continue
		}
		kept := make([]*Value, 0, len(b.Values))
		for _, v := range b.Values {
			if with, ok := replaced[v]; !ok {
				kept = append(kept, v)
			} else if with != nil {
				kept = append(kept, with)
			}
		}
		b.Values, f.changed = kept, true
	}
}

// A base identifies what an address is a constant distance from.
type base struct {
	op    ir.Opcode
	value *Value
}

func baseOf(address *Value) base {
	if address.isSymbolic() {
		return base{op: address.Op}
	}
	v, _ := address.SplitOffset()
	return base{value: v}
}

func offsetOf(address *Value) int64 {
	if address.isSymbolic() {
		return int64(address.Imm)
	}
	_, n := address.SplitOffset()
	return n
}

// mergeStores looks for contiguous groups in a run of stores to one base.
func (f *Func) mergeStores(b *Block, run []*Value, starts map[*Value]bool, replaced map[*Value]*Value) {
	sorted := slices.Clone(run)
	slices.SortStableFunc(sorted, func(x, y *Value) int { return cmp.Compare(offsetOf(x.Args[0]), offsetOf(y.Args[0])) })
	end := func(v *Value) int64 { return offsetOf(v.Args[0]) + int64(v.Size) }
	for len(sorted) > 0 {
		n, reach, alike := 1, end(sorted[0]), true
		for ; n < len(sorted) && offsetOf(sorted[n].Args[0]) <= reach; n++ {
			if !sameSource(sorted[0], sorted[n]) || starts[sorted[n].Args[0]] {
				// Stores that overlap the group would be reordered with it.
				alike = offsetOf(sorted[n].Args[0]) == reach
				break
			}
			reach = max(reach, end(sorted[n]))
		}
		group := sorted[:n]
		overlapped := slices.ContainsFunc(run, func(v *Value) bool {
			return offsetOf(v.Args[0]) < offsetOf(group[0].Args[0]) && end(v) > offsetOf(group[0].Args[0])
		})
		if sorted = sorted[n:]; !alike || overlapped {
			continue
		}
		if f.mergeGroup(b, run, group, replaced) || group[0].Args[1].Op != ir.Load {
			continue
		}
		// A copy whose ends might overlap is still one move for each vector instruction.
		for len(group) > 0 {
			n := 1
			for n < len(group) && group[n].PC == group[0].PC {
				n++
			}
			f.mergeGroup(b, run, group[:n], replaced)
			group = group[n:]
		}
	}
}

func (f *Func) mergeGroup(b *Block, run, group []*Value, replaced map[*Value]*Value) bool {
	var end int64
	for i, v := range group {
		if own := offsetOf(v.Args[0]) + int64(v.Size); i == 0 || own > end {
			end = own
		}
	}
	inOrder := slices.DeleteFunc(slices.Clone(run), func(v *Value) bool { return !slices.Contains(group, v) })
	merged := f.blockOperation(b, group[0], inOrder, end-offsetOf(group[0].Args[0]))
	if merged == nil {
		return false
	}
	merged.Block, merged.PC = b, inOrder[0].PC
	for _, v := range group {
		replaced[v] = nil
	}
	replaced[inOrder[len(inOrder)-1]] = merged
	return true
}

// sameSource reports whether two stores write constants, or copy from one place.
func sameSource(a, b *Value) bool {
	x, y := a.Args[1], b.Args[1]
	if x.Op == ir.Load && y.Op == ir.Load {
		return baseOf(x.Args[0]) == baseOf(y.Args[0]) && offsetOf(y.Args[0])-offsetOf(x.Args[0]) == offsetOf(b.Args[0])-offsetOf(a.Args[0])
	}
	return x.IsConst() && y.IsConst()
}

func (f *Func) blockOperation(b *Block, lowest *Value, stores []*Value, size int64) *Value {
	address, first := lowest.Args[0], lowest.Args[1]
	if first.Op == ir.Load {
		if size < 16 || len(stores) < 2 || !isOneMove(b, stores) {
			return nil
		}
		return f.newValue(MoveBytes, 0, uint64(size), address, first.Args[0])
	}
	if !first.IsConst() || size > 1<<16 {
		return nil
	}
	data := make([]byte, size+8)
	for _, v := range stores {
		copy(data[offsetOf(v.Args[0])-offsetOf(address):], binary.LittleEndian.AppendUint64(nil, v.Args[1].Imm)[:v.Size])
	}
	data = data[:size]
	switch text := bytes.TrimRight(data, "\x00"); {
	case bytes.Count(data, data[:1]) == len(data) && len(stores) >= 3 && size >= 16:
		return f.newValue(FillBytes, 0, uint64(size), address, f.Const(1, uint64(data[0])))
	case isText(text) && (len(text) >= 4 && len(stores) > 1 || len(text) >= 6 || len(text) >= 3 && len(text) < len(data) && len(stores) == 1 && address.Op == Local && size == 4):
		v := f.newValue(StoreText, 0, uint64(size), address)
		v.Text = string(data)
		return v
	}
	return nil
}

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
	return 2*letters >= len(data) && len(data) > 0 && bytes.Count(data, data[:1]) < len(data)
}

// isOneMove reports whether stores, with their loads, act as one memmove at the
// last of them: nothing else touches memory meanwhile, and no store can change
// what a later load reads.
func isOneMove(b *Block, stores []*Value) bool {
	loads := 0
	stored := false
	apart := areApart(baseOf(stores[0].Args[1].Args[0]), baseOf(stores[0].Args[0]))
	for _, v := range b.Values {
		switch {
		case v.Op == ir.Load && v.Uses == 1 && slices.ContainsFunc(stores, func(s *Value) bool { return s.Args[1] == v }):
			if loads++; stored && !apart {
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
