package program

import (
	"slices"
	"strings"

	"rea/internal/format/image"
	"rea/internal/native/arch"
	"rea/internal/native/types/library"
)

// seed proposes every function that the file's own tables give.
func (d *discovery) seed() {
	img := d.Image
	d.fatal = make([]bool, len(img.Imports))
	for i, imp := range img.Imports {
		d.fatal[i] = d.ImportNeverReturns(imp.Name)
		d.reportsErrors = d.reportsErrors || imp.Name == "error" || imp.Name == "error_at_line"
	}
	d.seedGo()
	d.seedSymbols()
	d.seedUnwind()
	d.seedStubs()
	if img.Entry != 0 || img.Format == image.Raw {
		d.propose(d.Code.Dereference(img.Entry), certain)
	}
	for _, address := range slices.Concat(img.Initializers, img.Finalizers) {
		d.propose(d.Code.Dereference(address), certain)
	}
	for _, r := range img.Relocations {
		if r.Kind == image.Resolver {
			d.propose(d.Code.Dereference(r.Target), certain)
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
			stub := arch.Place{PC: d.skipFiller(r, arch.Place{PC: at}, r.end)}
			if stub.PC >= r.end {
				break
			}
			end := d.firstExit(r, stub)
			if e.probeStub(stub, end) {
				if c := d.propose(stub, certain); c != nil {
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
		// Assembly often exports a function without saying that it is one.
		untyped := s.Kind == image.Label && s.Exported && d.Image.Format == image.ELF && !isLinkerMark(s.Name)
		entry := d.Code.Dereference(s.Address)
		switch {
		case s.Kind != image.Function && !untyped:
		case isColdName(s.Name):
			d.parts = append(d.parts, entry.PC)
			d.boundaries.add(entry.PC)
			d.boundaries.add(entry.PC + s.Size)
		case d.compiledByGo && (s.Name == "runtime.etext" || strings.HasPrefix(s.Name, "go:")):
		default:
			c := d.propose(entry, certain)
			if c == nil {
				continue
			}
			if s.Size > 0 && c.end == 0 {
				d.setEnd(c, entry.PC+s.Size)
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
	mode := d.Code.Dereference(d.Image.Entry).Mode // the tables do not say
	for _, u := range d.Image.Unwind {
		if r := d.code.at(u.Start); r == nil || r.stubs {
			continue
		}
		_, cold := slices.BinarySearch(d.parts[:named], u.Start)
		if (u.Fragment || cold) && d.candidates[u.Start] == nil {
			d.parts = append(d.parts, u.Start)
			d.boundaries.add(u.Start)
			d.boundaries.add(u.End)
		} else if c := d.propose(arch.Place{PC: u.Start, Mode: mode}, listed); c != nil && c.end == 0 {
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
		ref := d.withMode(Reference{From: from, To: to, Kind: Points})
		d.pointers = append(d.pointers, ref)
		if !slot {
			d.take(ref.destination())
		}
	}
	d.pointers = make([]Reference, 0, len(img.Relocations))
	exact := img.Relocatable || img.RelocatedCode
	for _, r := range img.Relocations {
		s := img.SectionAt(r.Address)
		inData := s != nil && (!s.Code || img.Sectionless)
		if r.Kind == image.Internal && inData && (exact || s.Slots) {
			add(r.Address, r.Target, s.Slots)
		}
	}
	if exact {
		return
	}
	word := uint64(img.PointerSize)
	low, high := max(img.Base, minAddress), img.Segments[len(img.Segments)-1].End
	for _, s := range img.Sections {
		importTable := s.Slots && img.Format == image.PE && len(img.RelocationsIn(s.Start, s.End)) > 0
		if s.Code && !img.Sectionless || isMetadata(s.Name) || importTable {
			continue
		}
		start := (s.Start + word - 1) &^ (word - 1)
		for at, data := start, img.Bytes(start); at+word <= s.End && uint64(len(data)) >= word; at, data = at+word, data[word:] {
			v := img.Order.Uint(data[:word])
			if v < low || v >= high || img.SectionAt(v) == nil || looksLikeText(data[:word]) {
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
	return len(word) == 4 && word[3] >= ' ' && !slices.ContainsFunc(word, func(c byte) bool { return !isASCIIText(c) })
}

// isMetadata reports whether a section serves the loader or the unwinder, and not the program's code.
func isMetadata(section string) bool {
	switch section {
	case ".dynsym", ".dynamic", ".hash", ".gnu.hash", ".gnu.version", ".gnu.version_r", ".gnu.version_d", ".gcc_except_table",
		".pdata", ".xdata", ".reloc", ".gopclntab", "__gopclntab", "__unwind_info", "__eh_frame", "__gcc_except_tab":
		return true
	}
	return strings.HasPrefix(section, ".rela.") || strings.HasPrefix(section, ".rel.") || strings.HasPrefix(section, ".relr.") ||
		strings.HasPrefix(section, ".eh_fram") ||
		strings.HasPrefix(section, ".note")
}
