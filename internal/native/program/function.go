package program

import (
	"iter"
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/arch"
)

// A Function is one discovered function. Functions can be compared and used as keys.
// The zero value is no function, and only Exists may be asked of it.
type Function struct {
	p     *Program
	index int32
}

// NumFunctions returns how many functions there are.
func (p *Program) NumFunctions() int { return len(p.functions) }

// Function returns the function with that Index.
func (p *Program) Function(index int) Function { return Function{p, int32(index)} }

// Functions yields every function with its Index, by entry.
func (p *Program) Functions() iter.Seq2[int, Function] {
	return func(yield func(int, Function) bool) {
		for i := range p.functions {
			if !yield(i, p.Function(i)) {
				return
			}
		}
	}
}

func (f Function) row() *functionRow { return &f.p.functions[f.index] }

// Exists reports whether f is a function, and not the zero value.
func (f Function) Exists() bool { return f.p != nil }

// Index returns f's place among the program's functions, by entry.
func (f Function) Index() int { return int(f.index) }

// Entry returns the address of the first instruction.
func (f Function) Entry() uint64 { return f.row().entry }

// Mode returns the mode of the first instruction.
func (f Function) Mode() arch.Mode { return f.blocks()[0].mode }

// Name is for people: demangled without parameters, an import's for its stub, or sub_<hex>.
func (f Function) Name() string { return f.row().name.in(f.p.functionText) }

// Symbol returns the name as stored, or "".
func (f Function) Symbol() string { return f.row().symbol.in(f.p.functionText) }

// NoReturn reports whether f never comes back to its caller.
func (f Function) NoReturn() bool { return f.row().noReturn }

// Exported reports whether the file offers f to others.
func (f Function) Exported() bool { return f.row().exported }

// AddressTaken reports whether code or data points to f, not counting PLT slots and unwind tables.
func (f Function) AddressTaken() bool { return f.row().addressTaken }

// Go reports whether Go compiled or assembled f.
func (f Function) Go() bool { return f.row().goABI }

// Stub reports whether the linker made f, to reach Import or Thunk through a slot.
func (f Function) Stub() bool { return f.row().stub }

// Import returns the import that f only jumps to, as a PLT stub does, or nil.
func (f Function) Import() *image.Import {
	if i := f.row().imported; i != none {
		return &f.p.Image.Imports[i]
	}
	return nil
}

// Thunk returns the function that f only jumps to, through its PLT too, if there is one.
func (f Function) Thunk() Function {
	if i := f.row().thunk; i != none {
		return Function{f.p, i}
	}
	return Function{}
}

func (f Function) blocks() []block { return rowsIn(f.p.blocks, f.row().blocks) }

// NumBlocks returns how many blocks f has, which is at least one.
func (f Function) NumBlocks() int { return int(f.row().blocks.count) }

// Block returns one of f's blocks. Block 0 starts at Entry; the rest follow by address. They
// include the function's split-off cold parts, and may cover the same code as another function's.
func (f Function) Block(index int) Block { return Block{f, &f.blocks()[index]} }

// Blocks yields f's blocks with their indices.
func (f Function) Blocks() iter.Seq2[int, Block] {
	return func(yield func(int, Block) bool) {
		rows := f.blocks()
		for i := range rows {
			if !yield(i, Block{f, &rows[i]}) {
				return
			}
		}
	}
}

// BlockAt returns the index of f's block that starts at address, or -1.
func (f Function) BlockAt(address uint64) int32 { return blockAt(f.blocks(), address) }

// BlockHolding returns f's block with the byte at address, if there is one.
func (f Function) BlockHolding(address uint64) Block {
	if i := blockHolding(f.blocks(), address); i >= 0 {
		return f.Block(int(i))
	}
	return Block{}
}

// HasBlock reports whether any of f's blocks passes a test.
func (f Function) HasBlock(test func(Block) bool) bool {
	for _, b := range f.Blocks() {
		if test(b) {
			return true
		}
	}
	return false
}

// Detached returns f's code that no known path from Entry reaches, such as MSVC's
// exception handlers and the cases of an unresolved switch. The caller must not change it.
func (f Function) Detached() []image.Range { return rowsIn(f.p.detached, f.row().detached) }

// Ranges returns the function's bytes, detached ones too, as sorted, disjoint, merged ranges.
func (f Function) Ranges() []image.Range {
	return mergeRanges(blockRanges(slices.Clone(f.Detached()), f.blocks()))
}

// UnresolvedCalls returns the addresses of f's indirect calls and jumps whose targets
// are unknown. The caller must not change them.
func (f Function) UnresolvedCalls() []uint64 { return rowsIn(f.p.unresolved, f.row().unresolved) }
