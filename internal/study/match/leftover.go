package match

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/textdiff"
)

// A piece is an object, or a run of code, that nothing ties to a counterpart.
type piece struct {
	at    analysis.Address
	bytes []byte
	rows  []row
	key   uint64 // of the rows' texts
	// content is what is left of it without zeros, which may be padding.
	content string
}

type row struct {
	at   analysis.Address
	text string
}

// leftovers compares, section by section, the bytes that belong to no function and to no object compared so far.
func (c *dataComparison) leftovers(ctx context.Context) (changed []Datum) {
	// Another engine leaves too much unexplained for this to tell a change from a move.
	if _, surveyed := c.New.program.Engine.(analysis.Surveyor); !surveyed && !c.inPlace {
		return nil
	}
	c.nameKnownObjects()
	before, after := c.old.pieces(ctx, c.inPlace), c.new.pieces(ctx, c.inPlace)
	done := map[string]bool{}
	for _, section := range slices.Concat(c.New.sections, c.Old.sections) {
		if done[section.Name] {
			continue
		}
		done[section.Name] = true
		lost, gained := c.differingPieces(ctx, before[section.Name], after[section.Name])
		if len(lost)+len(gained) == 0 {
			continue
		}
		d := Datum{Section: section.Name, Code: section.Executable, Old: spellPieces(lost), New: spellPieces(gained)}
		if len(lost) > 0 {
			d.From = lost[0].at
		}
		if len(gained) > 0 {
			d.To = gained[0].at
		}
		changed = append(changed, d)
	}
	return changed
}

// nameKnownObjects lets the pieces say which of the compared objects their pointers lead to.
func (c *dataComparison) nameKnownObjects() {
	links := votes[analysis.Address]{}
	for m := range c.seen {
		links[m] = 1
	}
	contested := links.contested()
	c.old.known, c.new.known = map[analysis.Address]string{}, map[analysis.Address]string{}
	for m := range links {
		if !contested[m] {
			name := "the data at " + m.to.String()
			c.old.known[m.from], c.new.known[m.to] = name, name
		}
	}
}

func spellPieces(pieces []piece) (lines []string) {
	for _, p := range pieces {
		for _, r := range p.rows {
			lines = append(lines, r.at.String()+": "+r.text)
		}
	}
	return lines
}

// differingPieces returns the pieces that only one build has.
func (c *dataComparison) differingPieces(ctx context.Context, before, after []piece) (lost, gained []piece) {
	keys := func(pieces []piece) (keys []uint64) {
		for _, p := range pieces {
			keys = append(keys, p.key)
		}
		return keys
	}
	for _, e := range textdiff.Edits(keys(before), keys(after)) {
		olds, news := before[e.Old:e.OldEnd], after[e.New:e.NewEnd]
		if cutDifferently(olds, news) {
			continue
		}
		if len(olds) != len(news) {
			lost, gained = append(lost, olds...), append(gained, news...)
			continue
		}
		for i := range olds {
			if !c.onlyAddressesDiffer(ctx, olds[i], news[i]) {
				lost, gained = append(lost, olds[i]), append(gained, news[i])
			}
		}
	}
	// A piece that is elsewhere in the other build has only moved, unless nothing has.
	if c.inPlace && !slices.ContainsFunc(c.shifts, func(m move) bool { return m.from != m.to }) {
		return lost, gained
	}
	return without(lost, keys(gained)), without(gained, keys(lost))
}

// without removes from pieces one for each key.
func without(pieces []piece, keys []uint64) (rest []piece) {
	counts := map[uint64]int{}
	for _, key := range keys {
		counts[key]++
	}
	for _, p := range pieces {
		if counts[p.key] > 0 {
			counts[p.key]--
		} else {
			rest = append(rest, p)
		}
	}
	return rest
}

// cutDifferently reports whether two runs of pieces hold the same, with other boundaries or other padding.
func cutDifferently(olds, news []piece) bool {
	content := func(pieces []piece) string {
		var all strings.Builder
		for _, p := range pieces {
			all.WriteString(p.content)
		}
		return all.String()
	}
	return len(olds) != len(news) && content(olds) == content(news)
}

const pointerMark = "-> "

func isPointerRow(r row) bool { return strings.HasPrefix(r.text, pointerMark) }

// pieces cuts what is not accounted for into objects, by section.
func (s *survey) pieces(ctx context.Context, inPlace bool) map[string][]piece {
	covered := mergeRanges(s.covered)
	found := s.piecesOutside(ctx, covered, inPlace)
	// The strings that the pieces point to are spelled in them, which accounts for those too.
	if withStrings := mergeRanges(s.covered); !slices.Equal(withStrings, covered) {
		return s.piecesOutside(ctx, withStrings, inPlace)
	}
	return found
}

func (s *survey) piecesOutside(ctx context.Context, covered []analysis.Range, inPlace bool) map[string][]piece {
	found := map[string][]piece{}
	for _, section := range s.sections {
		if isLinkers(section) {
			continue
		}
		for _, gap := range uncovered(covered, analysis.Range{Start: section.Start, End: min(section.End, section.Start+analysis.Address(section.Stored))}) {
			if section.Executable {
				found[section.Name] = append(found[section.Name], s.codePieces(ctx, gap, inPlace)...)
			} else {
				found[section.Name] = append(found[section.Name], s.dataPieces(ctx, gap)...)
			}
		}
	}
	return found
}

func mergeRanges(ranges []analysis.Range) []analysis.Range {
	blocks := make([]analysis.Block, len(ranges))
	for i, r := range ranges {
		blocks[i].Range = r
	}
	slices.SortFunc(blocks, func(a, b analysis.Block) int { return cmp.Compare(a.Start, b.Start) })
	return analysis.Merge(blocks)
}

func (s *survey) dataPieces(ctx context.Context, gap analysis.Range) (pieces []piece) {
	for at := gap.Start; at < gap.End && ctx.Err() == nil; {
		end := s.nextStart(ctx, analysis.Range{Start: at, End: gap.End})
		if !s.isLoaderTable(at) {
			o := s.read(ctx, analysis.Range{Start: at, End: end})
			uses, _ := s.program.ReferencesTo(ctx, analysis.At(at))
			if p := o.piece(ctx, len(uses) == 0); len(p.rows) > 0 {
				pieces = append(pieces, p)
			}
		}
		at = end
	}
	return pieces
}

// piece spells an object. One that nothing refers to starts after the padding of the object before it.
func (o object) piece(ctx context.Context, padded bool) piece {
	start, size := 0, min(o.filled(), len(o.bytes))
	for padded && start < size && o.bytes[start] == 0 && o.pointers[start].size == 0 {
		start++
	}
	// An address may start with a zero byte, so a piece starts on a whole word.
	start = max(start-int(o.at+analysis.Address(start))&3, 0)
	p := piece{at: o.at + analysis.Address(start), bytes: o.withoutPointers()[min(start, size):size]}
	var content strings.Builder
	for at, end := start, start; at < size; at = end {
		r := row{at: o.at + analysis.Address(at)}
		if pointer := o.pointers[at]; pointer.size > 0 {
			end, r.text = at+pointer.size, pointerMark+o.pointee(ctx, pointer)
			content.WriteString(r.text)
		} else {
			for end++; end < size && (end-start)%rowBytes != 0 && o.pointers[end].size == 0; {
				end++
			}
			r.text = analysis.HexRow(o.bytes[at:end])
			content.Write(bytes.ReplaceAll(o.bytes[at:end], []byte{0}, nil))
		}
		p.rows = append(p.rows, r)
	}
	p.content, p.key = content.String(), rowsKey(p.rows)
	return p
}

func rowsKey(rows []row) uint64 {
	texts := make([]string, len(rows))
	for i, r := range rows {
		texts[i] = r.text
	}
	return hash(texts...)
}
