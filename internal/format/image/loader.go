package image

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/image/header"
)

// A loader holds what the formats share while they fill in an Image.
type loader struct {
	*Image
	file    []byte
	imports map[[2]string]int32 // by library and name
	// budget is how many more table entries may be read. Tables can overlap and
	// opcodes can repeat, so their sizes alone do not keep the work linear.
	budget int
}

func newLoader(file []byte, format Format, cpu Architecture) *loader {
	return &loader{
		Image:   &Image{Format: format, Architecture: cpu, PointerSize: cpu.pointerSize()},
		file:    file,
		imports: map[[2]string]int32{},
		budget:  len(file)/2 + 1024,
	}
}

// spend takes n from the budget and reports whether there was enough.
func (l *loader) spend(n int) bool {
	l.budget -= n
	if l.budget < 0 {
		l.warn("the file's tables describe more entries than it can hold; the rest were not read")
	}
	return l.budget >= 0
}

func (l *loader) warn(format string, args ...any) {
	if len(l.Warnings) >= 16 {
		return
	}
	if text := fmt.Sprintf(format, args...); !slices.Contains(l.Warnings, text) {
		l.Warnings = append(l.Warnings, text)
	}
}

func (l *loader) truncated(offset uint64, part string) error {
	return &Error{Cause: Truncated, Format: l.Format, Offset: offset, Detail: part}
}

func (l *loader) corrupt(offset uint64, format string, args ...any) error {
	return &Error{Cause: Corrupt, Format: l.Format, Offset: offset, Detail: fmt.Sprintf(format, args...)}
}

func newSegment(name string, start, size, fileOffset uint64, access header.Access) Segment {
	return Segment{
		Name: name, Start: start, End: start + size, FileOffset: fileOffset,
		Readable: access.Read, Writable: access.Write, Executable: access.Execute,
	}
}

// mapSegment adds s with fileSize bytes from the file, which describes it at an offset.
func (l *loader) mapSegment(s Segment, fileSize, describedAt uint64) error {
	if s.End < s.Start {
		return l.corrupt(describedAt, "segment %q wraps around the address space", s.Name)
	}
	if s.End == s.Start {
		return nil
	}
	if fileSize > 0 {
		data, whole := binread.Slice(l.file, s.FileOffset, min(fileSize, s.End-s.Start))
		if !whole {
			return l.truncated(s.FileOffset, fmt.Sprintf("segment %q", s.Name))
		}
		s.Data = data
	}
	l.Segments = append(l.Segments, s)
	return nil
}

// settleSegments orders the segments, after which addresses can be read.
func (l *loader) settleSegments(describedAt uint64) error {
	if len(l.Segments) == 0 {
		return l.corrupt(describedAt, "no loadable segment")
	}
	slices.SortStableFunc(l.Segments, func(a, b Segment) int { return cmp.Compare(a.Start, b.Start) })
	total := 0
	for i := range l.Segments {
		s := &l.Segments[i]
		if i+1 < len(l.Segments) && s.End > l.Segments[i+1].Start {
			l.warn("segments overlap; the later one was kept")
			s.End = l.Segments[i+1].Start
			s.Data = binread.Clamp(s.Data, 0, s.End-s.Start)
		}
		total += len(s.Data)
	}
	if total > 2*len(l.file)+1<<16 {
		return l.corrupt(describedAt, "the segments map the file many times over")
	}
	l.Segments = slices.DeleteFunc(l.Segments, func(s Segment) bool { return s.Start == s.End })
	l.Base = l.Segments[0].Start
	return nil
}

// span returns as many of size mapped bytes from address as there are.
func (l *loader) span(address, size uint64) []byte { return binread.Clamp(l.Bytes(address), 0, size) }

// stringAt reads a mapped name and charges for its length.
func (l *loader) stringAt(address uint64) string {
	s := binread.CString(l.Bytes(address))
	l.spend(len(s) / 8)
	return s
}

func (l *loader) addImport(imp Import) int32 {
	key := [2]string{imp.Library, imp.Name}
	index, ok := l.imports[key]
	if !ok {
		index = int32(len(l.Imports))
		l.imports[key] = index
		l.Imports = append(l.Imports, imp)
	}
	return index
}

func (l *loader) addSymbol(s Symbol) {
	if s.Name != "" && (s.Kind == ThreadLocal || l.SegmentAt(s.Address) != nil) && l.spend(1+len(s.Name)/64) {
		l.Symbols = append(l.Symbols, s)
	}
}

// relocate records a relocation; a later one at the same address replaces it.
// It reports whether the caller should go on.
func (l *loader) relocate(kind RelocationKind, address, target uint64, imp int32) bool {
	if !l.spend(1) {
		return false
	}
	if l.PointerSize == 4 {
		target = uint64(uint32(target))
	}
	l.Relocations = append(l.Relocations, Relocation{Address: address, Target: target, Import: imp, Kind: kind})
	return true
}

// rebase records that the word at address already holds an address in the image.
func (l *loader) rebase(address uint64) bool {
	target, ok := l.Pointer(address)
	if !ok {
		return l.spend(1)
	}
	return l.relocate(Internal, address, target, -1)
}

// applyRelocations settles the relocations and writes them into private copies
// of the segments that they change.
func (l *loader) applyRelocations() {
	byAddress := func(a, b Relocation) int { return cmp.Compare(a.Address, b.Address) }
	if !slices.IsSortedFunc(l.Relocations, byAddress) {
		slices.SortStableFunc(l.Relocations, byAddress)
	}
	kept := l.Relocations[:0]
	var copied *Segment
	for i, r := range l.Relocations {
		s := l.SegmentAt(r.Address)
		if s == nil || i+1 < len(l.Relocations) && l.Relocations[i+1].Address == r.Address {
			continue
		}
		kept = append(kept, r)
		var value uint64
		if r.Kind == Internal {
			value = r.Target
		} else if r.Kind != External {
			continue
		}
		if old, ok := l.Pointer(r.Address); !ok || old == value {
			continue
		}
		if s != copied {
			s.Data, copied = slices.Clone(s.Data), s
		}
		l.Order.Put(s.Data[r.Address-s.Start:][:l.PointerSize], value)
	}
	l.Relocations = kept
}

// functionsAt reads an array of function pointers, after relocation.
func (l *loader) functionsAt(address, size uint64) (functions []uint64) {
	for r := l.Order.At(l.span(address, size), 0); r.Len() >= l.PointerSize && l.spend(1); {
		functions = append(functions, r.Uint(l.PointerSize))
	}
	return functions
}

// carve makes part a section of its own, cut from the one that holds its start.
func (l *loader) carve(part Section) {
	for i, s := range l.Sections {
		if s.Start <= part.Start && part.Start < s.End && part.Start < part.End {
			before, after := s, s
			part.End = min(part.End, s.End)
			before.End, after.Start = part.Start, part.End
			l.Sections = slices.Replace(l.Sections, i, i+1, before, part, after)
			return
		}
	}
}

func (l *loader) useSegmentsAsSections() {
	l.Sectionless = true
	for _, s := range l.Segments {
		l.Sections = append(l.Sections, s.asSection())
	}
}

func (s Segment) asSection() Section {
	return Section{Name: s.Name, Start: s.Start, End: s.End, Code: s.Executable, Constant: !s.Writable}
}

// finish puts the tables in order and drops what lies outside the segments.
func (l *loader) finish() *Image {
	l.settleSections()
	if len(l.Sections) == 0 {
		l.useSegmentsAsSections()
	}
	l.settleSymbols()
	l.copies = slices.DeleteFunc(l.copies, func(c CopiedObject) bool { return c.Import < 0 })
	slices.SortFunc(l.copies, func(a, b CopiedObject) int { return cmp.Compare(a.Start, b.Start) })
	notCode := func(address uint64) bool {
		s := l.SectionAt(address)
		return s == nil || !s.Code
	}
	l.Initializers = slices.DeleteFunc(l.Initializers, func(a uint64) bool { return a == 0 || notCode(a) })
	l.Finalizers = slices.DeleteFunc(l.Finalizers, func(a uint64) bool { return a == 0 || notCode(a) })
	slices.Reverse(l.Finalizers) // every format lists the last first
	l.Unwind = slices.DeleteFunc(l.Unwind, func(u Unwind) bool { return notCode(u.Start) })
	// Of two entries for one start, the one that knows its end says more.
	slices.SortStableFunc(
		l.Unwind, func(a, b Unwind) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End)) },
	)
	l.Unwind = slices.CompactFunc(l.Unwind, func(a, b Unwind) bool { return a.Start == b.Start })
	l.settleHandlers()
	slices.SortFunc(l.DataInCode, func(a, b Range) int { return cmp.Compare(a.Start, b.Start) })
	if l.Entry != 0 && l.SegmentAt(l.Entry) == nil {
		l.warn("the entry point %#x is not mapped", l.Entry)
		l.Entry = 0
	}
	return l.Image
}

func (l *loader) settleSections() {
	slices.SortStableFunc(l.Sections, func(a, b Section) int { return cmp.Compare(a.Start, b.Start) })
	kept := l.Sections[:0]
	for _, s := range l.Sections {
		segment := l.SegmentAt(s.Start)
		if segment == nil || s.End <= s.Start || len(kept) > 0 && kept[len(kept)-1].End > s.Start {
			continue
		}
		s.End = min(s.End, segment.End)
		kept = append(kept, s)
	}
	l.Sections = kept
}

// settleSymbols orders aliases so that the name a programmer would use comes first.
func (l *loader) settleSymbols() {
	rank := func(s Symbol) int {
		rank := len(s.Name) - len(strings.TrimLeft(s.Name, "_"))
		if !s.Exported {
			rank += 1 << 16
		}
		if s.Resolves {
			// The code there is the resolver's, whose own name comes first even if it is not exported.
			rank = rank&^(1<<16) + 1<<16 + 1<<15
		}
		switch s.Kind {
		case Label:
			rank += 1 << 17
		case ThreadLocal:
			rank += 1 << 18
		}
		return rank
	}
	slices.SortFunc(l.Symbols, func(a, b Symbol) int {
		if a.Address != b.Address {
			return cmp.Compare(a.Address, b.Address)
		}
		return cmp.Or(strings.Compare(a.Name, b.Name), rank(a)-rank(b), cmp.Compare(b.Size, a.Size))
	})
	l.Symbols = slices.CompactFunc(l.Symbols, func(a, b Symbol) bool { return a.Address == b.Address && a.Name == b.Name })
	for rest := l.Symbols; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Address == rest[0].Address {
			n++
		}
		slices.SortStableFunc(rest[:n], func(a, b Symbol) int { return cmp.Or(rank(a)-rank(b), len(a.Name)-len(b.Name)) })
		rest = rest[n:]
	}
}

// addDebug keeps a DWARF section, given its name less the format's "." or "__".
func (l *loader) addDebug(name string, data []byte) {
	if kind, ok := strings.CutPrefix(name, "debug_"); ok {
		l.Debug = append(l.Debug, DebugSection{Name: kind, Data: data})
	} else if kind, ok := strings.CutPrefix(name, "zdebug_"); ok && len(data) > 12 && string(data[:4]) == "ZLIB" {
		l.Debug = append(l.Debug, DebugSection{Name: kind, Data: data[12:], Inflated: binary.BigEndian.Uint64(data[4:])})
	}
}
