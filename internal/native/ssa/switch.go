package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// simplifySwitch resolves a switch on a constant. A switch starts out on the
// address that it jumps to, with the blocks' addresses for cases.
func (f *Func) simplifySwitch(b *Block) {
	if x := b.Control[0]; x.IsConst() || x.Op == ir.Addr || len(b.Succs) == 1 {
		f.settle(b, b.Succs[b.caseFor(x.Imm)], NeverTaken)
	}
}

func (b *Block) caseFor(n uint64) int {
	for i, cases := range b.Cases {
		if slices.Contains(cases, n) {
			return i
		}
	}
	return len(b.Succs) - 1
}

// recoverSwitches makes each table jump a switch on the table's index, then
// folds range checks and comparison trees into switches.
func (f *Func) recoverSwitches() {
	tables := map[*Block]bool{}
	for _, b := range f.Blocks {
		if b.Kind == Switch && b.table != nil {
			tables[b] = f.switchOnIndex(b)
		}
	}
	f.cleanup()
	absorbed := make([]bool, len(f.Blocks))
	for _, b := range f.Blocks {
		if int(b.ID) < len(absorbed) && !absorbed[b.ID] {
			f.mergeTests(b, tables, absorbed)
		}
	}
	f.order()
}

// switchOnIndex turns a switch on the address table[i], or base + table[i], into one on i.
// It reports false if it finds no load from the table.
func (f *Func) switchOnIndex(b *Block) bool {
	table := b.table
	load := findTableLoad(b.Control[0], table.EntrySize, 0)
	if load == nil {
		f.switchOnOffset(b)
		return false
	}
	f.current, f.pc = b, b.PC
	distance := f.binary(ir.Sub, load.Args[0], f.leaf(ir.Addr, f.word, table.Address))
	scaled, bias := distance.SplitOffset()
	index, scale := term(scaled)
	first := uint64(-bias / int64(table.EntrySize))
	if scale != uint64(table.EntrySize) || bias%int64(table.EntrySize) != 0 {
		// The address is not plainly table + size*i, so compute i from it.
		index = f.binaryConst(ir.DivU, distance, uint64(table.EntrySize))
		first = 0
	}
	successor := map[uint64]int{}
	for i, cases := range b.Cases {
		for _, address := range cases {
			successor[address] = i
		}
		b.Cases[i] = nil
	}
	for i, target := range table.Targets {
		if at, ok := successor[target]; ok {
			b.Cases[at] = append(b.Cases[at], (first+uint64(i))&index.mask())
		}
	}
	b.Control[0] = index
	b.table = nil
	f.shareReload(b, subjectOf(index))
	return true
}

// switchOnOffset makes a switch on base + table[i], where that sum was made elsewhere, one on table[i].
// The base is data, which lies at another address when the code is exported.
func (f *Func) switchOnOffset(b *Block) {
	table := b.table
	entry, ok := f.Program.Image.Uint(table.Address, table.EntrySize)
	if !ok || len(table.Targets) == 0 {
		return
	}
	base := table.Targets[0] - uint64(ir.Signed(entry, table.EntrySize))
	if base == 0 || base != table.Address && base != f.Program.GOT {
		return
	}
	f.current, f.pc = b, b.PC
	b.Control[0] = f.binary(ir.Sub, b.Control[0], f.leaf(ir.Addr, f.word, base))
	for _, cases := range b.Cases {
		for i := range cases {
			cases[i] = (cases[i] - base) & ir.Mask(f.word)
		}
	}
	b.table = nil
}

// maxTableDepth is how many operations may lie between the load of a table's entry and the jump.
const maxTableDepth = 6

func findTableLoad(v *Value, size, depth int) *Value {
	if v.Op == ir.Load && v.size() == size && v.Args[0].Block != nil {
		return v
	}
	if depth < maxTableDepth && v.IsPure() {
		for _, a := range v.Args {
			if load := findTableLoad(a, size, depth+1); load != nil {
				return load
			}
		}
	}
	return nil
}

// shareReload makes an index that is read again after its range check the same value:
// `cmp dword [rdi], 5; ja default; mov eax, [rdi]`.
func (f *Func) shareReload(b *Block, index *Value) {
	isReload := index.Op == ir.Load && index.Block == b
	if !isReload || len(b.Preds) != 1 || slices.ContainsFunc(b.Values, (*Value).HasEffect) {
		return
	}
	for _, v := range slices.Backward(b.Preds[0].Values) {
		if v.HasEffect() {
			return
		}
		if v.Op == ir.Load && v.Args[0] == index.Args[0] && v.Size == index.Size {
			f.replace(index, v)
			return
		}
	}
}

// subjectOf strips the extensions and the one offset that compilers apply to a switch's operand.
func subjectOf(v *Value) *Value {
	v, _ = subjectAndOffset(v)
	return v
}

func subjectAndOffset(v *Value) (*Value, uint64) {
	var offset int64
	for {
		if base, n := v.SplitOffset(); n != 0 && offset == 0 {
			v, offset = base, n
		} else if v.isExtension() {
			v = v.Args[0]
		} else {
			return v, uint64(offset)
		}
	}
}
