package program

import (
	"slices"

	"rea/internal/format/image"
)

// offsetTables finds the tables of 32-bit offsets to strings that Clang makes
// of a switch or an array in position-independent code, and refers their entries to the strings.
func offsetTables(img *image.Image, code [][]Reference) []Reference {
	const fewest = 3
	if !img.Relocatable {
		return nil
	}
	var tables []uint64
	for _, refs := range code {
		for _, r := range refs {
			if r.Kind == TakesAddr && r.To%4 == 0 && offsetToString(img, r.To, r.To) != 0 {
				tables = append(tables, r.To)
			}
		}
	}
	slices.Sort(tables)
	var found []Reference
	tables = slices.Compact(tables)
	for _, table := range tables {
		first := len(found)
		for at, end := table, firstIn(tables, table+1, table+4*maxEntries); at < end; at += 4 {
			target := offsetToString(img, table, at)
			if target == 0 {
				break
			}
			found = append(found, Reference{From: at, To: target, Kind: Points, Indirect: true})
		}
		if len(found)-first < fewest {
			found = found[:first]
		}
	}
	return found
}

// offsetToString returns the string that the entry of a table leads to, or 0.
func offsetToString(img *image.Image, table, entry uint64) uint64 {
	const longest = 1024
	offset, ok := img.Uint(entry, 4)
	target := table + uint64(int32(offset))
	// A table of small numbers would lead into itself.
	if !ok || target >= table && target < entry+4 {
		return 0
	}
	s := img.SectionAt(target)
	if s == nil || s.Code || !s.Constant || isMetadata(s.Name) || !img.SectionAt(table).Constant {
		return 0
	}
	data := img.Bytes(target)
	if n := utf8Length(data[:min(len(data), longest)]); n == 0 || n == len(data) || data[n] != 0 {
		return 0
	}
	return target
}
