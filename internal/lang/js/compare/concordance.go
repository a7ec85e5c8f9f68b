package compare

import (
	"cmp"
	"math"
	"slices"

	"rea/internal/lang/js/app"
	"rea/internal/lang/js/script"
)

// A source is found in a passage that has this many of its words, and this share of their weight.
const leastWords, leastShare = 5, 0.7

// A concordance says where each string and property name is in the shipped code.
type concordance struct {
	places  map[string][]occurrence
	scripts map[int]*script.Script // by row of the report's modules
	total   int
}

type occurrence struct{ row, offset, word int }

// A passage is the stretch of a module that holds the most of a source's words.
type passage struct {
	row, offset, words int
	share              float64
}

func newConcordance(report *app.Report, scripts []*script.Script) concordance {
	type place struct {
		file    string
		address int
	}
	rows := map[place]int{}
	for i, m := range report.Modules {
		if m.Kind != app.SourceKind {
			rows[place{cmp.Or(m.File, m.Path), int(m.Address)}] = i
		}
	}
	c := concordance{places: map[string][]occurrence{}, scripts: map[int]*script.Script{}}
	for _, s := range scripts {
		for m, words := range app.Words(s) {
			row, ok := rows[place{s.Path, m.Function().Address()}]
			if !ok {
				continue
			}
			c.scripts[row], c.total = s, c.total+len(words)
			for _, n := range words {
				c.places[n.Value()] = append(c.places[n.Value()], occurrence{row: row, offset: n.Start()})
			}
		}
	}
	return c
}

// search returns the best passages, one for each module. A rare word weighs more. A large module
// holds most words somewhere, so they must lie within about the length of the source.
func (c concordance) search(f SourceFile) (passages []passage) {
	var all []occurrence
	weights, whole := make([]int, len(f.Words)), 0
	for i, word := range f.Words {
		weights[i] = int(100 * math.Log(2+float64(c.total)/float64(1+len(c.places[word]))))
		whole += weights[i]
		for _, o := range c.places[word] {
			all = append(all, occurrence{o.row, o.offset, i})
		}
	}
	slices.SortFunc(all, func(a, b occurrence) int { return cmp.Or(a.row-b.row, a.offset-b.offset) })
	counts, words, weight, first := make([]int, len(f.Words)), 0, 0, 0
	for i, o := range all {
		if counts[o.word]++; counts[o.word] == 1 {
			words, weight = words+1, weight+weights[o.word]
		}
		// The passage also sheds a first word that it has again later.
		for ; all[first].row != o.row || o.offset-all[first].offset > max(f.Size, 0)*3/2 || counts[all[first].word] > 1; first++ {
			word := all[first].word
			if counts[word]--; counts[word] == 0 {
				words, weight = words-1, weight-weights[word]
			}
		}
		share, last := math.Round(100*float64(weight)/float64(whole))/100, len(passages)-1
		again := last >= 0 && passages[last].row == o.row
		if words < leastWords || share < leastShare/2 || again && share <= passages[last].share {
			continue
		}
		if again {
			passages = passages[:last]
		}
		// Its ends may belong to its neighbours, so it is placed at its rarest word.
		rarest := slices.MaxFunc(all[first:i+1], func(a, b occurrence) int { return weights[a.word] - weights[b.word] })
		passages = append(passages, passage{o.row, rarest.offset, words, share})
	}
	slices.SortStableFunc(passages, func(a, b passage) int { return cmp.Compare(b.share, a.share) })
	return passages
}
