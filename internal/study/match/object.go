package match

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"
	"sort"
	"strconv"
	"strings"

	"rea/internal/analysis"
)

const (
	maxDatum = 1 << 20
	rowBytes = 16
	// shortestText is the length below which a string may as well be the start of a table of small numbers.
	shortestText = 4
)

// A survey is one build's data while it is compared.
type survey struct {
	*Build
	starts       []analysis.Address                    // of the objects that code uses, and of symbols
	imports      map[analysis.Address]string           // by the address of a pointer to one
	relocated    map[analysis.Address]analysis.Address // what each pointer among the code leads to, as in MinGW's list of constructors
	loaderTables []analysis.Address                    // sorted
	// covered holds the bytes that some comparison has accounted for.
	covered []analysis.Range
	// identity names a function as both builds would. It is "" for one without a counterpart.
	identity map[*Function]string
	// known names the objects whose counterparts are sure, as both builds would.
	known map[analysis.Address]string
}

func newSurvey(ctx context.Context, b *Build) *survey {
	s := &survey{Build: b, imports: map[analysis.Address]string{}, relocated: map[analysis.Address]analysis.Address{}, covered: slices.Clone(b.stubs)}
	for _, f := range b.Functions {
		s.starts = append(append(s.starts, f.data...), f.tables...)
		s.covered = append(append(s.covered, f.body...), f.spelled...)
	}
	for _, at := range b.variables {
		s.starts = append(s.starts, at)
	}
	if surveyor, ok := b.program.Engine.(analysis.Surveyor); ok {
		s.loaderTables = sortedSet(surveyor.LoaderTables())
	}
	s.starts = sortedSet(append(s.starts, s.loaderTables...))
	linkage, _ := b.program.Linkage(ctx)
	for _, r := range linkage.Relocations {
		if r.Kind == "external" {
			s.imports[r.Address] = r.Import
		} else if segment := b.segment(r.Address); segment != nil && segment.Executable {
			s.relocated[r.Address] = r.Target
		}
	}
	return s
}

func (b *Build) word() int { return b.program.Header().WordSize }

// Sections returns the file's sections, or its segments where it has none.
func (b *Build) Sections() []analysis.Region { return b.sections }

// sectionsOf also serves Ghidra, which gives sections as segments.
func sectionsOf(segments []analysis.Region) (all []analysis.Region) {
	for _, segment := range segments {
		if segment.Sections == nil {
			all = append(all, segment)
		}
		all = append(all, segment.Sections...)
	}
	return all
}

// An object is some data, and the pointers in it by their offsets.
type object struct {
	*survey
	at       analysis.Address
	bytes    []byte
	pointers map[int]pointer
}

type pointer struct {
	to       analysis.Address
	imported string
	size     int
}

// object reads the data at an address. Nothing says where one object ends, so it is taken to reach the next address that anything refers to.
func (s *survey) object(ctx context.Context, at analysis.Address) object {
	i := slices.IndexFunc(s.sections, func(r analysis.Region) bool { return r.Contains(at) })
	if i < 0 || s.sections[i].Executable || isLinkers(s.sections[i]) || s.isLoaderTable(at) {
		return object{survey: s, at: at}
	}
	return s.read(ctx, analysis.Range{Start: at, End: s.nextStart(ctx, analysis.Range{Start: at, End: min(at+maxDatum, s.sections[i].End)})})
}

func (s *survey) isLoaderTable(at analysis.Address) bool {
	_, found := slices.BinarySearch(s.loaderTables, at)
	return found
}

// nextStart returns where the object after the one at within.Start starts, or within.End.
func (s *survey) nextStart(ctx context.Context, within analysis.Range) analysis.Address {
	end := within.End
	if i, _ := slices.BinarySearch(s.starts, within.Start+1); i < len(s.starts) {
		end = min(end, s.starts[i])
	}
	// Widening the search step by step keeps a large table of pointers from being read once for each.
	for reach := analysis.Address(64); ; reach *= 8 {
		stop := min(end, within.Start+reach)
		uses, _ := s.program.ReferencesTo(ctx, analysis.Range{Start: within.Start + 1, End: stop})
		for _, use := range uses {
			end = min(end, use.To)
		}
		if end <= stop {
			return end
		}
	}
}

func (s *survey) read(ctx context.Context, r analysis.Range) object {
	o := object{survey: s, at: r.Start, pointers: map[int]pointer{}}
	o.bytes, _ = s.program.Read(ctx, r.Start, int(r.End-r.Start))
	references, _ := s.program.ReferencesFrom(ctx, r)
	word := s.word()
	for _, ref := range references {
		if ref.Kind == analysis.Points && !ref.Indirect {
			o.pointers[int(ref.From-r.Start)] = pointer{to: ref.To, size: word}
		}
	}
	for at := int(-r.Start) & (word - 1); at < len(o.bytes); at += word {
		if name := s.imports[r.Start+analysis.Address(at)]; name != "" {
			o.pointers[at] = pointer{imported: name, size: word}
		}
	}
	if len(o.pointers) == 0 {
		o.readOffsets(ctx)
	}
	return o
}

// readOffsets recognises a table of distances from itself to code or to strings, which change with the layout.
func (o object) readOffsets(ctx context.Context) {
	const entrySize, fewest = 4, 2
	for at := 0; at+entrySize <= len(o.bytes); at += entrySize {
		to := o.at + analysis.Address(int32(binary.LittleEndian.Uint32(o.bytes[at:])))
		p, _ := o.program.Containing(ctx, to)
		if inside := to-o.at < analysis.Address(len(o.bytes)); p == nil && (inside || !o.startsText(ctx, to)) {
			break
		}
		o.pointers[at] = pointer{to: to, size: entrySize}
	}
	if len(o.pointers) < fewest {
		clear(o.pointers)
	}
}

// startsText reports whether an address is in a listed string, or at a short one that a table is known to lead to.
func (s *survey) startsText(ctx context.Context, at analysis.Address) bool {
	if analysis.StringHolding(s.strings, at) != nil {
		return true
	}
	uses, _ := s.program.ReferencesTo(ctx, analysis.At(at))
	return slices.ContainsFunc(uses, func(r analysis.Reference) bool { return r.Kind == analysis.Points && r.Indirect })
}

// linkerSections lists the starts of the names of the sections that only restate the layout, the imports or the build.
var linkerSections = []string{
	".rel", ".dyn", ".got", ".plt", ".iplt", ".hash", ".gnu.", ".note", ".eh_fram", ".gcc_except", ".sframe", ".ARM.ex", ".MIPS.", ".gopclntab", ".typelink",
	".pdata", ".xdata", ".idata", ".edata", ".buildid", "IAT", "headers", "__PAGEZERO", "__LINKEDIT",
	"__unwind_info", "__eh_frame", "__gcc_except", "__stub", "__auth_", "__got", "__la_symbol_ptr", "__nl_symbol_ptr", "__gopclntab", "__typelink",
}

func isLinkers(section analysis.Region) bool {
	name := section.Name[strings.IndexByte(section.Name, ',')+1:]
	return slices.ContainsFunc(linkerSections, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

const somePointer = "a pointer"

// pointee names what a pointer leads to, the same way in both builds, or is somePointer. It accounts for a string.
func (s *survey) pointee(ctx context.Context, p pointer) string {
	if p.imported != "" {
		return p.imported
	}
	switch m, _ := s.meaning(ctx, analysis.Reference{To: p.to, Kind: analysis.TakesAddress}); {
	case m.text != nil:
		s.covered = append(s.covered, m.stored)
		return strconv.Quote(*m.text)
	case m.function != nil && s.identity[m.function] != "":
		return s.identity[m.function]
	case m.imported != "":
		return m.imported
	}
	return cmp.Or(s.known[p.to], somePointer)
}

// uncovered returns the parts of r that no comparison has accounted for. The covered ranges must be merged.
func uncovered(covered []analysis.Range, r analysis.Range) (gaps []analysis.Range) {
	at := r.Start
	for _, c := range covered[sort.Search(len(covered), func(i int) bool { return covered[i].End > r.Start }):] {
		if c.Start >= r.End {
			break
		}
		if c.Start > at {
			gaps = append(gaps, analysis.Range{Start: at, End: c.Start})
		}
		at = c.End
	}
	if at < r.End {
		gaps = append(gaps, analysis.Range{Start: at, End: r.End})
	}
	return gaps
}
