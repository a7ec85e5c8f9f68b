package macho

import (
	"cmp"
	"slices"

	"rea/internal/format/image/header"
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
func (f *File) readSymbols(table, exports header.Command) {
	symbols, err := f.header.Symbols(table)
	if err != nil {
		f.limit("The symbol table runs past the end of the file.")
	}
	trie, _ := f.header.ExportTrie(exports) // without it the table gives the exports
	// Many rows may point at one long name, so the text is bounded by the file's size.
	room := 8*len(f.Data) + 1<<20
	for i := 0; i < symbols.Len() && room >= 0; i++ {
		if row := symbols.At(i); !row.Debugging {
			room -= len(row.Name)
			f.addSymbol(row, len(trie) == 0)
		}
	}
	afford := func(length int) bool {
		room -= length + 1
		return room >= 0
	}
	for e := range header.MachOExports(trie, afford) {
		s := Symbol{Name: e.Name, Weak: e.Weak, Address: hex(f.base + e.Value)}
		if library, known := f.dependency(e.Value); e.Reexported && known {
			s.Address, s.Library = "", library
		} else if e.Absolute {
			s.Address = hex(e.Value)
		}
		f.Exports = append(f.Exports, s)
	}
	if room < 0 {
		f.limit("The names are out of proportion to the file, so some were left out.")
	}
	slices.SortStableFunc(f.Exports, func(a, b Symbol) int { return cmp.Compare(a.Name, b.Name) })
}

func (f *File) addSymbol(row header.MachOSymbol, listExports bool) {
	s := Symbol{Name: row.Name, Weak: row.WeakReference || row.WeakDefinition, External: row.Exported}
	if row.Undefined {
		s.Library, _ = f.dependency(uint64(row.Library))
		f.Imports = append(f.Imports, s)
	} else {
		s.Address = hex(row.Value)
		if s.External && listExports {
			f.Exports = append(f.Exports, s)
		}
	}
	f.Symbols = append(f.Symbols, s)
}

// dependency returns the path of one, counting from 1.
func (f *File) dependency(ordinal uint64) (string, bool) {
	if ordinal == 0 || ordinal > uint64(len(f.Dependencies)) {
		return "", false
	}
	return f.Dependencies[ordinal-1].Path, true
}
