package match

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"rea/internal/analysis"
)

// A Datum is data, or code outside every function, whose contents differ between the builds.
type Datum struct {
	From, To analysis.Address
	// User is the function of the new build that uses it, through other data if Indirect. A symbol needs none.
	User     *Function
	Indirect bool
	// Section is set instead when it stands for all that differs in a section, and has no sure counterpart.
	Section string
	Code    bool
	// Old and New spell the contents row by row, each after its offset or address. What a pointer leads to takes its place.
	Old, New []string
}

// A dataComparison compares everything in two images but their functions.
type dataComparison struct {
	*Result
	old, new *survey
	unsure   map[*Function]bool // of either build: paired, but changed and only alike
	queue    []Datum
	seen     map[move]bool
	shifts   []move
}

// Data compares the tables and variables that unchanged functions use or that symbols name,
// what their pointers lead to, and then every byte that is left.
func (r *Result) Data(ctx context.Context) (changed []Datum) {
	if !r.New.native() {
		return nil
	}
	c := &dataComparison{Result: r, old: newSurvey(ctx, r.Old), new: newSurvey(ctx, r.New), seen: map[move]bool{}}
	c.identifyFunctions()
	c.seed()
	for i := 0; i < len(c.queue) && ctx.Err() == nil; i++ { // the queue grows meanwhile
		d := c.queue[i]
		d.Old, d.New = c.compare(ctx, d)
		if !slices.Equal(d.Old, d.New) {
			changed = append(changed, d)
		}
	}
	c.findShifts()
	changed = slices.DeleteFunc(changed, func(d Datum) bool {
		a, b := c.old.object(ctx, d.From), c.new.object(ctx, d.To)
		// What code uses directly is the program's own, and seldom holds such addresses.
		return (d.Indirect || d.User == nil) && c.onlyAddressesDiffer(ctx, a.piece(ctx, false), b.piece(ctx, false))
	})
	return append(changed, c.leftovers(ctx)...)
}

// identifyFunctions gives functions that behave alike one name, since they may have been paired crosswise.
func (c *dataComparison) identifyFunctions() {
	c.unsure = map[*Function]bool{}
	names, alike := map[*Function]string{}, map[uint64][]*Function{}
	for _, p := range c.Pairs {
		if p.Changed && p.Basis != ByName || c.mayBeNeighbour(p) {
			c.unsure[p.Old], c.unsure[p.New] = true, true
		}
		first, known := p.New, alike[p.New.exact]
		if i := slices.IndexFunc(known, func(f *Function) bool { return f.behavesLike(p.New) }); i >= 0 {
			first = known[i]
		} else if len(known) < maxNeighbours {
			alike[p.New.exact] = append(known, p.New)
		}
		names[p.Old], names[p.New] = first.Name, first.Name
	}
	c.old.identity, c.new.identity = names, names
}

func (f *Function) behavesLike(other *Function) bool {
	return f.exact == other.exact && slices.Equal(f.data, other.data) && slices.Equal(f.targets, other.targets)
}

func (c *dataComparison) seed() {
	var used []Datum
	for _, p := range c.Pairs {
		if p.Changed || len(p.Old.data) != len(p.New.data) || c.mayBeNeighbour(p) {
			continue
		}
		for i, from := range p.Old.data {
			used = append(used, Datum{From: from, To: p.New.data[i], User: p.New})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.New.variables)) {
		if from, ok := c.Old.variables[name]; ok {
			used = append(used, Datum{From: from, To: c.New.variables[name]})
		}
	}
	slices.SortStableFunc(used, func(a, b Datum) int { return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(a.From, b.From)) })
	for _, d := range used {
		c.enqueue(d)
	}
}

func (c *dataComparison) enqueue(d Datum) {
	if m := (move{d.From, d.To}); !c.seen[m] {
		c.seen[m] = true
		c.queue = append(c.queue, d)
	}
}

// compare spells as much of two objects as both are sure to have, and queues what their pointers lead to.
func (c *dataComparison) compare(ctx context.Context, d Datum) (before, after []string) {
	a, b := c.old.object(ctx, d.From), c.new.object(ctx, d.To)
	size := min(len(a.bytes), len(b.bytes))
	if len(a.bytes) != len(b.bytes) {
		// Where one has padding, the other may already hold its neighbour.
		size = min(size, max(min(a.filled(), b.filled()), 1))
	}
	var linked []Datum
	points := func(at int) bool { return a.pointers[at].size+b.pointers[at].size > 0 }
	// After a row that came or went, pointers at one offset are not the same pointer.
	aligned := max(a.filled(), b.filled()) <= size+c.new.word()
	end := 0
	for at := 0; at < size; at = end {
		var x, y string
		if points(at) {
			p, q := a.pointers[at], b.pointers[at]
			end = at + max(p.size, q.size)
			x, y = c.spellPointers(ctx, a, b, at)
			aligned = aligned && x == y
			if aligned && p.to != 0 && q.to != 0 && (x == somePointer || len(x) < shortestText+len(`""`)) {
				linked = append(linked, Datum{From: p.to, To: q.to, User: d.User, Indirect: true})
			}
		} else {
			for end++; end < size && end%rowBytes != 0 && !points(end); {
				end++
			}
			x, y = analysis.HexRow(a.bytes[at:end]), analysis.HexRow(b.bytes[at:end])
		}
		before, after = append(before, fmt.Sprintf("%#x: %s", at, x)), append(after, fmt.Sprintf("%#x: %s", at, y))
	}
	c.old.covered = append(c.old.covered, analysis.Range{Start: a.at, End: a.at + analysis.Address(end)})
	c.new.covered = append(c.new.covered, analysis.Range{Start: b.at, End: b.at + analysis.Address(end)})
	for _, target := range linked {
		c.enqueue(target)
	}
	return before, after
}

// filled returns the size of an object without the zeros at its end.
func (o object) filled() int {
	size := len(bytes.TrimRight(o.bytes, "\x00"))
	for at, p := range o.pointers {
		size = max(size, at+p.size)
	}
	return size
}

// spellPointers names what the words at an offset lead to. The names differ only if those surely do.
func (c *dataComparison) spellPointers(ctx context.Context, a, b object, at int) (x, y string) {
	p, q := a.pointers[at], b.pointers[at]
	x, y = a.spellWord(ctx, at), b.spellWord(ctx, at)
	f, g := c.Old.At(p.to), c.New.At(q.to)
	now, isVariable := c.moved[p.to]
	switch {
	case f != nil && g != nil:
		// A function with no sure counterpart may be the other one, much changed.
		known := x != somePointer && !c.unsure[f] || y != somePointer && !c.unsure[g]
		if x == y || !known || f.exact == g.exact && len(f.data)+len(f.targets) == 0 {
			return g.Name, g.Name
		}
		return cmp.Or(c.old.identity[f], f.Name+" of the old build"), g.Name
	case x == "null" || y == "null":
		return x, y
	case x == somePointer && y == somePointer && isVariable && q.to != 0 && now != q.to && !c.Old.endsData(p.to):
		return "the data at " + now.String(), "the data at " + q.to.String()
	case x == somePointer || y == somePointer:
		return somePointer, somePointer
	}
	return x, y
}

// spellWord is pointee for a word that may be no pointer in this build.
func (o object) spellWord(ctx context.Context, offset int) string {
	if p, found := o.pointers[offset]; found {
		return o.pointee(ctx, p)
	}
	if word := o.bytes[offset:min(offset+4, len(o.bytes))]; len(bytes.Trim(word, "\x00")) == 0 {
		return "null"
	}
	return somePointer
}
