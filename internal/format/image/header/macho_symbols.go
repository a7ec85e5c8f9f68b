package header

import (
	"iter"

	"rea/internal/base/binread"
)

// A MachOSymbol is a row of the symbol table.
type MachOSymbol struct {
	Name  string
	Value uint64
	// Library counts the file's dependencies from 1, for one that is Undefined.
	Library                         int
	Debugging, Undefined, InSection bool
	Exported                        bool
	WeakReference, WeakDefinition   bool
}

// MachOSymbols is the symbol table.
type MachOSymbols struct {
	file  *MachO
	rows  []byte
	names StringTable
}

// Symbols returns the table that an LC_SYMTAB describes. A part that runs past the end of the file is left empty.
func (f *MachO) Symbols(c Command) (MachOSymbols, error) {
	t := MachOSymbols{file: f}
	rows, rowsErr := f.LinkTable(c, 0, t.rowSize())
	names, namesErr := f.LinkTable(c, 2, 1)
	t.rows, t.names = rows, StringTable(names)
	if rowsErr != nil {
		return t, rowsErr
	}
	return t, namesErr
}

// LinkTable returns the table whose offset is the command's nth field, and whose number of rows is the next.
func (f *MachO) LinkTable(c Command, n int, rowSize uint64) ([]byte, error) {
	offset, size := uint64(c.Field(n)), uint64(c.Field(n+1))*rowSize
	data, whole := binread.Slice(f.Data, offset, size)
	if !whole && size > 0 {
		return nil, cutShort(offset, "a link table")
	}
	return data, nil
}

func (t MachOSymbols) rowSize() uint64 { return uint64(8 + t.file.Word) }

// Len returns how many symbols there are.
func (t MachOSymbols) Len() int {
	if len(t.rows) == 0 {
		return 0
	}
	return len(t.rows) / int(t.rowSize())
}

// At returns the symbol in a row below Len.
func (t MachOSymbols) At(row int) MachOSymbol {
	const debugging, typeMask, inSection, external, private = 0xe0, 0x0e, 0x0e, 1, 0x10
	const weakReference, weakDefinition = 0x40, 0x80
	r := t.file.Order.At(t.rows, uint64(row)*t.rowSize())
	name, kind := t.names.At(uint64(r.U32())), r.U8()
	r.Skip(1) // the section
	description := r.U16()
	return MachOSymbol{
		Name: name, Value: r.Uint(t.file.Word), Library: int(description >> 8),
		Debugging: kind&debugging != 0, Undefined: kind&typeMask == 0, InSection: kind&typeMask == inSection,
		Exported:      kind&(external|private) == external,
		WeakReference: description&weakReference != 0, WeakDefinition: description&weakDefinition != 0,
	}
}

// ExportTrie returns the trie that an LC_DYLD_INFO or an LC_DYLD_EXPORTS_TRIE describes.
func (f *MachO) ExportTrie(c Command) ([]byte, error) {
	const afterRebasesAndBinds = 8
	if c.Kind == LCDyldInfo {
		return f.LinkTable(c, afterRebasesAndBinds, 1)
	}
	return f.LinkTable(c, 0, 1)
}

// A MachOExport is a leaf of the trie of exports.
type MachOExport struct {
	Name string
	// Value is an offset from the file's header, unless it is Absolute. When
	// Reexported, it counts the file's dependencies from 1.
	Value                      uint64
	Absolute, Weak, Reexported bool
}

// MachOExports yields the leaves of a trie. Its names can be far longer than it is,
// so afford is asked about the length of each that is built, and ends the walk by refusing.
func MachOExports(trie []byte, afford func(length int) bool) iter.Seq[MachOExport] {
	const absolute, weak, reexport = 2, 4, 8
	type node struct {
		offset uint64
		name   string
	}
	return func(yield func(MachOExport) bool) {
		seen := map[uint64]bool{}
		for stack := []node{{}}; len(stack) > 0 && len(trie) > 0; {
			n := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if seen[n.offset] {
				continue
			}
			seen[n.offset] = true
			r := binread.At(trie, n.offset)
			if leaf := binread.At(r.Bytes(r.ULEB()), 0); leaf.Len() > 0 {
				flags := leaf.ULEB()
				if !yield(MachOExport{n.name, leaf.ULEB(), flags&absolute != 0, flags&weak != 0, flags&reexport != 0}) {
					return
				}
			}
			for children := r.U8(); children > 0; children-- {
				name := n.name + r.CString()
				if !afford(len(name)) {
					return
				}
				stack = append(stack, node{r.ULEB(), name})
			}
		}
	}
}
