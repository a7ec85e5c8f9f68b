package macho

import (
	"cmp"
	"slices"

	"rea/internal/base/binread"
)

// A Symbol is a name as the file stores it.
type Symbol struct {
	Name     string `json:"name"`
	Address  string `json:"address,omitzero"`
	Library  string `json:"library,omitzero"`
	Weak     bool   `json:"weak,omitzero"`
	External bool   `json:"-"`
}

// readSymbols takes exports from the trie, which stripping leaves alone, or else from the table.
func (f *File) readSymbols(command, trie binread.View) {
	const debugging, typeMask, external, private, weakReference, weakDefinition = 0xe0, 0x0e, 1, 0x10, 0x40, 0x80
	size := 8 + f.WordSize/8
	table, names := f.Data.Slice(f.u32(command, 8), size*f.u32(command, 12)), f.Data.Slice(f.u32(command, 16), f.u32(command, 20))
	if table == nil || names == nil {
		f.Limitations = append(f.Limitations, "The symbol table runs past the end of the file.")
	}
	// Many rows may point at one long name, so the text is bounded by the file's size.
	room := 8*len(f.Data) + 1<<20
	for row := range slices.Chunk(table, size) {
		kind, description := row.U8(4), row.Uint(f.order, 6, 2)
		if kind&debugging != 0 || room < 0 {
			continue
		}
		s := Symbol{Name: names.CString(f.u32(row, 0)), Weak: description&(weakReference|weakDefinition) != 0, External: kind&(external|private) == external}
		if room -= len(s.Name); kind&typeMask == 0 {
			if ordinal := description >> 8; ordinal > 0 && ordinal <= len(f.Dependencies) {
				s.Library = f.Dependencies[ordinal-1].Path
			}
			f.Imports = append(f.Imports, s)
		} else if s.Address = hex(f.word(row, 8)); s.External && len(trie) == 0 {
			f.Exports = append(f.Exports, s)
		}
		f.Symbols = append(f.Symbols, s)
	}
	if f.readTrie(trie, &room); room < 0 {
		f.Limitations = append(f.Limitations, "The names are out of proportion to the file, so some were left out.")
	}
	slices.SortStableFunc(f.Exports, func(a, b Symbol) int { return cmp.Compare(a.Name, b.Name) })
}

func (f *File) readTrie(trie binread.View, room *int) {
	const absolute, weak, reexport = 2, 4, 8
	type node struct {
		offset uint64
		name   string
	}
	seen := map[uint64]bool{}
	for stack := []node{{}}; len(stack) > 0 && len(trie) > 0 && *room >= 0; {
		n := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; seen[n.offset] {
			continue
		}
		seen[n.offset] = true
		r := binread.At(trie, n.offset)
		if info := binread.At(r.Bytes(r.ULEB()), 0); info.Len() > 0 {
			flags, value := info.ULEB(), int(info.ULEB())
			s := Symbol{Name: n.name, Weak: flags&weak != 0, Address: hex(f.base + value)}
			if flags&reexport != 0 && value > 0 && value <= len(f.Dependencies) {
				s.Address, s.Library = "", f.Dependencies[value-1].Path
			} else if flags&absolute != 0 {
				s.Address = hex(value)
			}
			f.Exports = append(f.Exports, s)
		}
		for children := r.U8(); children > 0; children-- {
			name := n.name + r.CString()
			*room, stack = *room-len(name)-1, append(stack, node{r.ULEB(), name})
		}
	}
}
