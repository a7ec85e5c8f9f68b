package match

import (
	"context"
	"strings"

	"rea/internal/analysis"
)

// A Basis says what made two functions a pair.
type Basis string

// The bases, surest first.
const (
	ByName       Basis = "name"
	ByCode       Basis = "identical-code"
	ByCallSite   Basis = "same-call-site"
	ByPosition   Basis = "position"
	ByNeighbours Basis = "call-graph"
	ByTraits     Basis = "strings-and-constants"
)

// A Pair is one function in both builds.
type Pair struct {
	Old, New   *Function
	Basis      Basis
	Confidence float64 // from 0 to 1; it orders pairs, and is not a probability
	Changed    bool
	// Turns lists the variables of a script that it uses in place of others, when that is all that changed.
	Turns []Turn
}

// A Doubt is a function without a partner, and the one that comes closest.
type Doubt struct {
	Old, New   *Function
	Similarity float64
}

// A Result accounts for every function of both builds once.
type Result struct {
	Old, New       *Build
	Pairs          []Pair // by the new entry
	Unresolved     []Doubt
	Removed, Added []*Function

	surplus map[uint64]int                        // how many more functions of the new build have each normal form
	inPlace bool                                  // every section has the same addresses in both
	moved   map[analysis.Address]analysis.Address // see Variables
}

// A side is a build while it is being matched.
type side struct {
	*Build
	partner []*Function
}

func (s *side) free() (functions []*Function) { return s.freeOf(s.Functions) }

func (s *side) freeOf(some []*Function) (functions []*Function) {
	for _, f := range some {
		if s.partner[f.index] == nil {
			functions = append(functions, f)
		}
	}
	return functions
}

type matcher struct {
	old, new side
	pairs    []Pair
	followed int                // how many of pairs have had their call sites followed
	rarity   map[uint64]float64 // of each trait
}

// Builds pairs the functions of two builds. It starts from what is certain, spreads from
// there, and lowers its demands only when nothing more is found.
func Builds(ctx context.Context, older, newer *Build) (*Result, error) {
	m := &matcher{old: side{older, make([]*Function, len(older.Functions))}, new: side{newer, make([]*Function, len(newer.Functions))}}
	m.weigh()
	if older.Language() != "javascript" {
		m.unique(ByName, 1, symbol)
		m.unique(ByName, 1, givenName)
	}
	m.unique(ByCode, 0.99, func(f *Function) (uint64, bool) { return f.exact, f.Size >= distinctive })
	m.unique(ByName, 0.95, stableName)
	m.unique(ByCode, 0.97, func(f *Function) (uint64, bool) { return f.exact, f.Size > 0 })
	for _, least := range []float64{0.85, 0.7, 0.55, sure} {
		for round, before := 0, -1; len(m.pairs) > before && round < maxRounds; round++ {
			before = len(m.pairs)
			m.callSites()
			m.positions(least)
			m.similar(ctx, least)
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
	}
	m.callSites()
	return m.result(ctx), ctx.Err()
}

const (
	// distinctive is the size below which two functions may be the same by chance.
	distinctive = 8
	// sure is the least similarity of a pair, and doubtful that of two functions worth naming together.
	sure, doubtful = 0.42, 0.33
	maxRounds      = 12
)

// Language is that of the build's pseudocode, or "" for machine code.
func (b *Build) Language() string { return b.program.Header().Language }

// symbol is the file's own name, which tells overloads apart and outlasts an analyst's renaming.
func symbol(f *Function) (uint64, bool) { return hash(f.Symbol), f.Symbol != "" }

func givenName(f *Function) (uint64, bool) { return hash(f.Name), f.Symbol != "" }

// stableName is a name without what a minifier or an optimiser made up: parts of one or two letters, and .isra.0.
func stableName(f *Function) (uint64, bool) {
	var kept []string
	for part := range strings.SplitSeq(f.Name, ".") {
		if len(part) > 2 && part != "isra" && part != "constprop" && part != "lto_priv" {
			kept = append(kept, part)
		}
	}
	last := f.Name[strings.LastIndexByte(f.Name, '.')+1:]
	return hash(kept...), f.Symbol != "" && len(kept) > 0 && (len(last) > 2 || last != "" && last[0] <= '9' && last[0] >= '0')
}

func (m *matcher) pair(a, b *Function, basis Basis, confidence float64) {
	if m.old.partner[a.index] == nil && m.new.partner[b.index] == nil {
		m.old.partner[a.index], m.new.partner[b.index] = b, a
		m.pairs = append(m.pairs, Pair{Old: a, New: b, Basis: basis, Confidence: round(confidence)})
	}
}

// unique pairs the free functions whose key is that of no other.
func (m *matcher) unique(basis Basis, confidence float64, key func(*Function) (uint64, bool)) {
	m.uniqueAmong(m.old.free(), m.new.free(), basis, confidence, key)
}

func (m *matcher) uniqueAmong(olds, news []*Function, basis Basis, confidence float64, key func(*Function) (uint64, bool)) {
	group := func(functions []*Function) map[uint64][]*Function {
		groups := map[uint64][]*Function{}
		for _, f := range functions {
			if k, ok := key(f); ok {
				groups[k] = append(groups[k], f)
			}
		}
		return groups
	}
	before, after := group(olds), group(news)
	for _, f := range olds {
		if k, ok := key(f); ok && len(before[k]) == 1 && len(after[k]) == 1 {
			m.pair(f, after[k][0], basis, confidence)
		}
	}
}

// callSites pairs what identical functions call from the same instruction.
func (m *matcher) callSites() {
	for ; m.followed < len(m.pairs); m.followed++ {
		p := m.pairs[m.followed]
		if p.Old.exact != p.New.exact || len(p.Old.targets) != len(p.New.targets) {
			continue
		}
		for i, a := range p.Old.targets {
			b := p.New.targets[i]
			if m.old.partner[a.index] != nil || m.new.partner[b.index] != nil || unrelated(m.old.Build, a, b) {
				continue
			}
			// The call may have been turned to a new function, while the old one lives on.
			if a.exact == b.exact || m.sameCallers(a, b) {
				m.pair(a, b, ByCallSite, p.Confidence-0.02)
			}
		}
	}
}

// sameCallers reports whether the paired callers of a mostly call b.
func (m *matcher) sameCallers(a, b *Function) bool {
	shared, known := m.overlap(a.callers, b.callers)
	return 2*shared > known
}

// leastRenamed is the share of their instructions that two functions with different symbols need to be one that was renamed.
const leastRenamed = 0.4

// unrelated reports whether the files themselves call a and b different things, and their code has little in common.
func unrelated(build *Build, a, b *Function) bool {
	if !build.native() || a.Symbol == "" || b.Symbol == "" || strings.HasPrefix(a.Name, b.Name) || strings.HasPrefix(b.Name, a.Name) {
		return false
	}
	both, either := shares(a.shape, b.shape, func(uint64) float64 { return 1 })
	return both < leastRenamed*either
}
