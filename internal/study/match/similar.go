package match

import (
	"context"
	"math"
	"slices"

	"rea/internal/base/textdiff"
)

const (
	// commonTrait is the number of free functions above which a trait suggests no candidates.
	commonTrait = 24
	// maxNeighbours keeps a function that everything calls from making all of them candidates.
	maxNeighbours = 64
	// margin is how far a pair must lead its nearest rival.
	margin = 0.06
	// maxGap bounds the pairs tried between two neighbours in address order.
	maxGap = 1024
)

// round keeps the last bits of floating point, which differ between CPUs, out of every choice.
func round(x float64) float64 { return math.Round(x*1000) / 1000 }

func (m *matcher) weigh() {
	holders := map[uint64]int{}
	all := slices.Concat(m.old.Functions, m.new.Functions)
	for _, f := range all {
		for _, trait := range f.traits {
			holders[trait]++
		}
	}
	m.rarity = make(map[uint64]float64, len(holders))
	for trait, n := range holders {
		m.rarity[trait] = round(math.Log(1+float64(len(all))/float64(n)) / math.Log(2+float64(len(all))))
	}
}

// shares walks two sorted lists, and returns the weight of what both hold and of what either does.
func shares(a, b []uint64, weight func(uint64) float64) (both, either float64) {
	for len(a)+len(b) > 0 {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0] < b[0]:
			either, a = either+weight(a[0]), a[1:]
		case len(a) == 0 || b[0] < a[0]:
			either, b = either+weight(b[0]), b[1:]
		default:
			w := weight(a[0])
			both, either, a, b = both+w, either+w, a[1:], b[1:]
		}
	}
	return both, either
}

// overlap counts the paired functions that are in both lists, and in either.
func (m *matcher) overlap(olds, news []*Function) (both, either int) {
	for _, b := range news {
		if m.new.partner[b.index] != nil {
			either++
		}
	}
	for _, a := range olds {
		if b := m.old.partner[a.index]; b != nil && slices.Contains(news, b) {
			both++
		} else if b != nil {
			either++
		}
	}
	return both, either
}

// similarity is a mean of what speaks for a pair, each part weighted by how much of it there is.
func (m *matcher) similarity(a, b *Function) float64 {
	var sum, weights float64
	add := func(both, either, most float64) {
		if either > 0 {
			w := most * either / (either + 1)
			sum, weights = sum+w*both/either, weights+w
		}
	}
	both, either := shares(a.shape, b.shape, func(uint64) float64 { return 1 })
	add(both, either, 1)
	both, either = shares(a.traits, b.traits, func(trait uint64) float64 { return m.rarity[trait] })
	add(both, either, 1.5)
	for _, lists := range [][2][]*Function{{a.Callees, b.Callees}, {a.callers, b.callers}} {
		both, either := m.overlap(lists[0][:min(len(lists[0]), 4*maxNeighbours)], lists[1][:min(len(lists[1]), 4*maxNeighbours)])
		add(float64(both), float64(either), 1.5)
	}
	if weights == 0 || unrelated(m.old.Build, a, b) {
		return 0
	}
	return round(sum / weights)
}

// A contest finds the pairs in which each is clearly the other's best.
type contest struct {
	olds     []*Function
	standing map[*Function]*standing
}

type standing struct {
	rival        *Function
	best, second float64
}

func (c *contest) enter(a, b *Function, similarity float64) {
	if c.standing == nil {
		c.standing = map[*Function]*standing{}
	}
	if c.standing[a] == nil {
		c.olds = append(c.olds, a)
	}
	for _, entry := range [][2]*Function{{a, b}, {b, a}} {
		s := c.standing[entry[0]]
		if s == nil {
			s = &standing{}
			c.standing[entry[0]] = s
		}
		if similarity > s.best {
			s.rival, s.best, s.second = entry[1], similarity, s.best
		} else {
			s.second = max(s.second, similarity)
		}
	}
}

func (c *contest) winners(least, lead float64, win func(a, b *Function, similarity float64)) {
	for _, a := range c.olds {
		s := c.standing[a]
		if s.best >= least && c.standing[s.rival].rival == a && round(s.best-max(s.second, c.standing[s.rival].second)) >= lead {
			win(a, s.rival, s.best)
		}
	}
}

// candidates compares each free function with those that share a rare trait or a paired neighbour.
func (m *matcher) candidates(ctx context.Context) *contest {
	holders := map[uint64][]*Function{}
	for _, b := range m.new.free() {
		for _, trait := range append(slices.Clip(b.traits), b.exact) {
			holders[trait] = append(holders[trait], b)
		}
	}
	c := &contest{}
	for _, a := range m.old.free() {
		if ctx.Err() != nil {
			break
		}
		var near []*Function
		consider := func(some []*Function, most int) {
			if some = m.new.freeOf(some[:min(len(some), 16*most)]); len(some) <= most {
				near = append(near, some...)
			}
		}
		for _, trait := range append(slices.Clip(a.traits), a.exact) {
			consider(holders[trait], commonTrait)
		}
		for _, caller := range a.callers {
			if b := m.old.partner[caller.index]; b != nil {
				consider(b.Callees, maxNeighbours)
			}
		}
		for _, callee := range a.Callees {
			if b := m.old.partner[callee.index]; b != nil {
				consider(b.callers, maxNeighbours)
			}
		}
		slices.SortFunc(near, func(x, y *Function) int { return x.index - y.index })
		for _, b := range slices.Compact(near) {
			c.enter(a, b, m.similarity(a, b))
		}
	}
	return c
}

func (m *matcher) similar(ctx context.Context, least float64) {
	m.candidates(ctx).winners(max(least, 0.5), margin, func(a, b *Function, similarity float64) {
		basis := ByTraits
		if both, _ := m.overlap(slices.Concat(a.callers, a.Callees), slices.Concat(b.callers, b.Callees)); both > 0 {
			basis = ByNeighbours
		}
		m.pair(a, b, basis, 0.5+similarity*0.45)
	})
}

// positions looks between pairs that kept their order, since a linker keeps that of the source.
func (m *matcher) positions(least float64) {
	var order [][2]int
	for i, b := range m.old.partner {
		if b != nil {
			order = append(order, [2]int{i, b.index})
		}
	}
	previous := [2]int{-1, -1}
	for _, next := range append(textdiff.Ascending(order), [2]int{len(m.old.Functions), len(m.new.Functions)}) {
		m.gap(m.old.freeOf(m.old.Functions[previous[0]+1:next[0]]), m.new.freeOf(m.new.Functions[previous[1]+1:next[1]]), least)
		previous = next
	}
}

func (m *matcher) gap(olds, news []*Function, least float64) {
	if len(olds) == 0 || len(news) == 0 {
		return
	}
	// Functions with the same code differ only in what they call and where they stand.
	for n := 0; n < min(len(olds), len(news)) && m.twins(olds[n], news[n]); n++ {
		m.pair(olds[n], news[n], ByPosition, 0.93)
	}
	for i, j := len(olds)-1, len(news)-1; i >= 0 && j >= 0 && m.twins(olds[i], news[j]); i, j = i-1, j-1 {
		m.pair(olds[i], news[j], ByPosition, 0.93)
	}
	if olds, news = m.old.freeOf(olds), m.new.freeOf(news); len(olds)*len(news) > maxGap {
		m.uniqueAmong(olds, news, ByPosition, 0.9, func(f *Function) (uint64, bool) { return f.exact, true })
		return
	}
	var c contest
	for _, a := range olds {
		for _, b := range news {
			c.enter(a, b, m.similarity(a, b))
		}
	}
	c.winners(least, margin, func(a, b *Function, similarity float64) { m.pair(a, b, ByPosition, 0.5+similarity*0.45) })
}

func (m *matcher) twins(a, b *Function) bool {
	return a.exact == b.exact && slices.Equal(a.traits, b.traits) && !m.retargeted(a, b)
}

// retargeted reports whether two functions with the same code are known to call different ones.
func (m *matcher) retargeted(a, b *Function) bool {
	return len(a.targets) == len(b.targets) && !slices.EqualFunc(a.targets, b.targets, func(x, y *Function) bool {
		return m.old.partner[x.index] == y || m.old.partner[x.index] == nil && m.new.partner[y.index] == nil
	})
}
