package export

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rea/internal/format/image"
	"rea/internal/native/csyntax"
	"rea/internal/native/proto"
)

// metadata lists the starts of the names of sections that only loaders and unwinders read.
var metadata = []string{
	".dyn", ".rel", ".gnu", ".hash", ".note", ".interp", ".eh_frame", ".gcc_except", ".init_array", ".fini_array", ".tdata", ".tbss",
	".pdata", ".xdata", ".idata", ".edata", ".rsrc", ".debug", "__unwind", "__eh_frame", "__gcc_except", "__mod_init",
}

func holdsData(s *image.Section) bool {
	return s != nil && !s.Code && !s.Slots && !slices.ContainsFunc(metadata, func(prefix string) bool { return strings.HasPrefix(s.Name, prefix) })
}

// include adds the data at an address. Stripped data has no object boundaries,
// so that means its section. An address outside the data is a base that an index
// or an offset moves into it, and takes every section.
func (u *unit) include(address uint64) {
	at := u.image.SectionAt(address)
	if at != nil && at.Code && !u.decompiler.Program.FunctionContaining(address).Exists() {
		u.includeRange(address, min(at.End, u.decompiler.Program.NextReferenced(address)))
	}
	for i := range u.image.Sections {
		s := &u.image.Sections[i]
		follows := holdsData(at) && s.Start >= address && s.Start-address < 256 || s.End == address
		if holdsData(s) && (s == at || follows || !holdsData(at) && !u.endsSection(address)) {
			u.includeRange(s.Start, s.End)
		}
	}
}

func (u *unit) endsSection(address uint64) bool {
	s := u.image.SectionAt(address - 1)
	return holdsData(s) && s.End == address && address&0xfff != 0
}

func (u *unit) includeRange(start, end uint64) {
	r := image.Range{Start: start, End: end}
	if slices.Contains(u.spans, r) {
		return
	}
	u.spans = append(u.spans, r)
	// Of the loader's own slots, only those that code uses are filled.
	if s := u.image.SectionAt(start); s != nil && !s.Slots {
		u.reachResolvers(start, end)
	}
	for _, p := range u.pointersIn(r) {
		u.pointerText(p)
	}
}

// pointersIn returns the pointers in a range. Without relocations, any aligned word that is an address counts.
func (u *unit) pointersIn(r image.Range) []image.Relocation {
	found := slices.DeleteFunc(slices.Clone(u.image.RelocationsIn(r.Start, r.End)), func(p image.Relocation) bool {
		return p.Kind != image.Internal && p.Kind != image.External
	})
	if u.image.Relocatable {
		return found
	}
	word := uint64(u.image.PointerSize)
	for at := (r.Start + word - 1) / word * word; at+word <= r.End; at += word {
		n, ok := u.image.Uint(at, int(word))
		if !ok {
			break
		}
		if n >= 0x10000 && u.image.RelocationAt(at) == nil && (holdsData(u.image.SectionAt(n)) || u.decompiler.Program.FunctionAt(n).Exists()) {
			found = append(found, image.Relocation{Address: at, Target: n, Import: -1})
		}
	}
	slices.SortFunc(found, func(a, b image.Relocation) int { return cmp.Compare(a.Address, b.Address) })
	return found
}

// pointerText returns the initialiser of a pointer, and brings in what it points to.
func (u *unit) pointerText(p image.Relocation) string {
	var imported *image.Import
	if p.Import >= 0 && p.Kind == image.External {
		imported = &u.image.Imports[p.Import]
	} else if copied, ok := u.image.CopyHolding(p.Target); ok {
		imported, p.Target = &u.image.Imports[copied.Import], p.Target-copied.Start
	} else if fn := proto.Destination(u.decompiler.Program.FunctionAt(p.Target)); fn.Exists() && fn.Import() != nil {
		imported, p.Target = fn.Import(), 0
	} else if fn.Exists() {
		if def := u.reach(fn); def.thunk != nil {
			return def.thunk.name
		}
		return u.decompiler.FunctionName(fn, u.notes)
	}
	if imported != nil {
		s := &csyntax.Symbol{Kind: csyntax.Data, Name: u.decompiler.ImportName(imported.Name), Import: imported}
		if imported.Kind == image.Function || u.decompiler.Declarations.Import(imported.Name) != nil {
			s.Kind = csyntax.Code
		}
		if u.addImport(s); p.Target != 0 {
			return fmt.Sprintf("(char *)%s + %d", s.Name, int64(p.Target))
		}
		return s.Name
	}
	// A label is a number that a switch tests.
	if u.decompiler.Program.FunctionContaining(p.Target).Exists() {
		return fmt.Sprintf("(void *)%#x", p.Target)
	}
	u.include(p.Target)
	return fmt.Sprintf("IMAGE(%#x)", p.Target)
}

func (u *unit) data() string {
	var out strings.Builder
	if tls := u.image.TLS; u.usesTLS && tls != nil {
		fmt.Fprintf(&out, "static __thread __attribute__((aligned(%d))) char image_tls[%d] = \"\"%s;\n",
			min(max(tls.Alignment, 1), 64), max(tls.Size, 1), quoteLines(bytes.TrimRight(tls.Data, "\x00")))
	}
	if len(u.spans) == 0 {
		if slices.ContainsFunc(u.functions, usesImage) {
			out.WriteString("#define IMAGE(address) ((char *)(address))\n")
		}
		return out.String()
	}
	spans := slices.Clone(u.spans)
	slices.SortFunc(spans, func(a, b image.Range) int { return cmp.Compare(a.Start, b.Start) })
	start := spans[0].Start / dataAlignment * dataAlignment
	w := newImageWriter(start, u.objectAddresses())
	end := start
	for _, r := range spans {
		next := max(r.Start, end)
		copyTo := func(to uint64) {
			if data := u.image.Bytes(next); to > next {
				w.bytes(next, data[:min(uint64(len(data)), to-next)])
			}
		}
		for _, p := range u.pointersIn(r) {
			if p.Address < next {
				continue
			}
			copyTo(p.Address)
			next = p.Address + uint64(u.image.PointerSize)
			w.pointer(p.Address, next, u.pointerText(p))
		}
		copyTo(r.End)
		end = max(end, r.End)
	}
	w.skipTo(max(end, w.at+1))
	u.dataParts = w.names()
	return out.String() + w.String()
}

func usesImage(def *definition) bool {
	return slices.ContainsFunc(def.Symbols, func(s *csyntax.Symbol) bool { return s.Kind == csyntax.Data && s.Import == nil })
}
