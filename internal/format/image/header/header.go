// Package header reads the headers and tables of ELF, PE and Mach-O files as they are
// stored, for any CPU and either byte order. It maps nothing, and gives what it can of a
// damaged file together with the Problem, so that each caller decides what it can do without.
package header

import (
	"fmt"
	"strings"

	"rea/internal/base/binread"
)

// A Problem is why a part of a file could not be read.
type Problem struct {
	// CutShort says that the part, which Detail names, runs past the end of the file.
	// Otherwise Detail says which field holds an impossible value.
	CutShort bool
	Offset   uint64
	Detail   string
}

func (p *Problem) Error() string {
	if p.CutShort {
		return fmt.Sprintf("%s at offset %#x runs past the end", p.Detail, p.Offset)
	}
	return fmt.Sprintf("its headers are damaged at offset %#x: %s", p.Offset, p.Detail)
}

func cutShort(offset uint64, part string) error {
	return &Problem{CutShort: true, Offset: offset, Detail: part}
}

func damaged(offset uint64, format string, args ...any) error {
	return &Problem{Offset: offset, Detail: fmt.Sprintf(format, args...)}
}

// A StringTable hands out names that share its storage.
type StringTable string

// At returns the name at offset, or "".
func (t StringTable) At(offset uint64) string {
	if offset >= uint64(len(t)) {
		return ""
	}
	rest := string(t[offset:min(uint64(len(t)), offset+binread.MaxString)])
	name, _, _ := strings.Cut(rest, "\x00")
	return name
}

// Access is what a program may do with a segment or a section.
type Access struct{ Read, Write, Execute bool }

// String spells it as ls does.
func (a Access) String() string {
	text := []byte("---")
	for i, set := range []bool{a.Read, a.Write, a.Execute} {
		if set {
			text[i] = "rwx"[i]
		}
	}
	return string(text)
}

// from returns the bytes of data from offset on, or nil.
func from(data []byte, offset uint64) []byte { return binread.Clamp(data, offset, uint64(len(data))) }
