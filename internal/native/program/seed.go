package program

import (
	"encoding/binary"
	"slices"
	"strings"

	"rea/internal/format/image"
	"rea/internal/native/types/library"
)

// seed proposes every function that the file's own tables give.
func (d *discovery) seed() {
	img := d.Image
	d.fatal = make([]bool, len(img.Imports))
	for i, imp := range img.Imports {
		d.fatal[i] = library.NoReturn(imp.Name)
		d.reportsErrors = d.reportsErrors || imp.Name == "error" || imp.Name == "error_at_line"
	}
	d.seedGo()
	d.seedSymbols()
	d.seedUnwind()
	d.seedStubs()
	if img.Entry != 0 || img.Format == image.Raw {
		d.propose(img.Entry, certain)
	}
	for _, address := range img.Initializers {
		d.propose(address, certain)
	}
	for _, r := range img.Relocations {
		if r.Kind == image.Resolver {
			d.propose(r.Target, certain)
		}
	}
	d.findPointers()
}

// seedStubs also explores them, so that calls to imports such as abort are understood at once.
func (d *discovery) seedStubs() {
	e, waiting := d.explorers[0], d.queue
	d.queue = nil
	for i := range d.code.regions {
		r := &d.code.regions[i]
		for at := r.start; r.stubs && at < r.end && !d.stopped(); {
			// A stub may start with a landing instruction, but never with padding.
			if at = d.skipFiller(r, at, r.end); at >= r.end {
				break
			}
			end := d.firstExit(r, at)
			if e.probeStub(at, end) {
				if c := d.propose(at, certain); c != nil {
					c.end = end
				}
			}
			at = end
		}
	}
	stubs := d.queue
	d.queue = waiting
	d.exploreAll(stubs)
}

func (d *discovery) seedSymbols() {
	for _, s := range d.Image.Symbols {
		switch {
		case s.Kind != image.Function && (s.Kind != image.Label || !s.Exported || d.Image.Format != image.ELF || isLinkerMark(s.Name)):
		case isColdName(s.Name):
			d.parts = append(d.parts, s.Address)
			d.boundaries.add(s.Address)
			d.boundaries.add(s.Address + s.Size)
		case d.compiledByGo && (s.Name == "runtime.etext" || strings.HasPrefix(s.Name, "go:")):
		default:
			c := d.propose(s.Address, certain)
			if c == nil {
				continue
			}
			if s.Size > 0 && c.end == 0 {
				d.setEnd(c, s.Address+s.Size)
			}
			// A program may have its own err or exit, but not its own reserved names.
			reserved := strings.HasPrefix(s.Name, "_") || strings.HasSuffix(s.Name, "longjmp")
			c.noReturn = c.noReturn || reserved && library.NoReturn(s.Name)
		}
	}
	slices.Sort(d.parts)
}

func isLinkerMark(name string) bool { return strings.HasSuffix(name, "etext") }

// isColdName recognises the names that GCC and BOLT give a function's split-off parts.
func isColdName(name string) bool {
	name = strings.TrimRight(name, ".0123456789")
	return strings.HasSuffix(name, ".cold") || strings.HasSuffix(name, ".warm")
}

func (d *discovery) setEnd(c *candidate, end uint64) {
	if end > c.entry {
		c.end = min(end, d.code.at(c.entry).end)
		d.boundaries.add(c.end)
	}
}

func (d *discovery) seedUnwind() {
	named := len(d.parts)
	for _, u := range d.Image.Unwind {
		if r := d.code.at(u.Start); r == nil || r.stubs {
			continue
		}
		_, cold := slices.BinarySearch(d.parts[:named], u.Start)
		if (u.Fragment || cold) && d.candidates[u.Start] == nil {
			d.parts = append(d.parts, u.Start)
			d.boundaries.add(u.Start)
			d.boundaries.add(u.End)
		} else if c := d.propose(u.Start, listed); c != nil && c.end == 0 {
			d.setEnd(c, u.End)
		}
	}
	slices.Sort(d.parts)
	d.parts = slices.Compact(d.parts)
}

// findPointers lists the words of data that hold addresses: those with
// relocations or, when the file has none to say, those that look the part.
func (d *discovery) findPointers() {
	img := d.Image
	add := func(from, to uint64, slot bool) {
		d.pointers = append(d.pointers, Reference{From: from, To: to, Kind: Points})
		if !slot {
			d.taken.add(to)
		}
	}
	exact := img.Relocatable || img.RelocatedCode
	for _, r := range img.Relocations {
		s := img.SectionAt(r.Address)
		if r.Kind == image.Internal && s != nil && (!s.Code || img.Sectionless) && (exact || s.Slots) {
			add(r.Address, r.Target, s.Slots)
		}
	}
	if exact {
		return
	}
	word := uint64(img.PointerSize)
	low, high := max(img.Base, minAddress), img.Segments[len(img.Segments)-1].End
	for _, s := range img.Sections {
		if s.Code && !img.Sectionless || isMetadata(s.Name) || s.Slots && len(img.RelocationsIn(s.Start, s.End)) > 0 && img.Format == image.PE {
			continue
		}
		start := (s.Start + word - 1) &^ (word - 1)
		for at, data := start, img.Bytes(start); at+word <= s.End && uint64(len(data)) >= word; at, data = at+word, data[word:] {
			v := uint64(binary.LittleEndian.Uint32(data))
			if word == 8 {
				v = binary.LittleEndian.Uint64(data)
			}
			if v < low || v >= high || img.SectionAt(v) == nil || word == 4 && looksLikeText(data[:4]) {
				continue
			}
			if r := img.RelocationAt(at); r == nil || r.Kind == image.Internal && !s.Slots {
				add(at, v, s.Slots)
			}
		}
	}
}

// minAddress keeps small numbers from being read as addresses in an image based at zero.
const minAddress = 0x100

// looksLikeText reports whether a word is more likely three or four letters than an address.
func looksLikeText(word []byte) bool {
	return isASCIIText(word[0]) && isASCIIText(word[1]) && isASCIIText(word[2]) && word[3] >= ' ' && isASCIIText(word[3])
}

// isMetadata reports whether a section serves the loader or the unwinder, and not the program's code.
func isMetadata(section string) bool {
	switch section {
	case ".dynsym", ".dynamic", ".hash", ".gnu.hash", ".gnu.version", ".gnu.version_r", ".gnu.version_d", ".gcc_except_table",
		".pdata", ".xdata", ".reloc", ".gopclntab", "__gopclntab", "__unwind_info", "__eh_frame", "__gcc_except_tab":
		return true
	}
	return strings.HasPrefix(section, ".rela.") || strings.HasPrefix(section, ".rel.") || strings.HasPrefix(section, ".relr.") ||
		strings.HasPrefix(section, ".eh_fram") || strings.HasPrefix(section, ".note")
}
