package locate

import (
	"context"
	"fmt"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/base/parallel"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/study/locate"
	"rea/internal/tool"
	"rea/internal/tool/excerpt"
)

const (
	featureTool = "locate_feature"
	// leastCode is the room below which an excerpt would say nothing.
	leastCode = 500
	// A candidate far weaker than the first on its page is named, but not shown.
	weakest      = 0.55
	maxCallers   = 12
	maxRunnersUp = 8
	maxUnused    = 5
	maxRanked    = 200
)

type featureInput struct {
	Query string `json:"query" help:"A message that the program prints, a name, or a few words about the feature."`
	targetInput
	MaxTokens int `json:"max_tokens" default:"8000" setting:"reply.max_tokens" min:"1000" help:"The size of the reply. Raise it to fold less."`
	Limit     int `json:"limit" default:"3" min:"1" max:"50" help:"The most functions to show with their code."`
	Offset    int `json:"offset" default:"0" min:"0" help:"How many of the best to skip."`
}

type place struct {
	Path     string `json:"path"`
	Name     string `json:"name"`
	Location string `json:"location"`
}

type ranked struct {
	place
	Score   float64  `json:"score"`
	Reasons []string `json:"reasons"`
}

type hit struct {
	ranked
	// Origin and Original are file:line:column in a shipped script, and in its source map's source.
	Origin      string   `json:"origin,omitzero"`
	Original    string   `json:"original_source,omitzero"`
	Callers     []string `json:"callers"`
	MoreCallers int      `json:"more_callers,omitzero"`
	// Takers take the address of a function that nothing calls directly.
	Takers      []string   `json:"address_taken_by,omitzero"`
	Code        string     `json:"code"`
	FoldedLines int        `json:"folded_lines,omitzero"`
	Expand      *tool.Next `json:"expand,omitzero"`
	marked      []int      // the lines of Code that match
}

type unusedString struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

type feature struct {
	Query      string           `json:"query"`
	MatchedBy  string           `json:"matched_by"` // phrase, words or nothing
	Candidates int              `json:"candidates"`
	Offset     int              `json:"offset"`
	Hits       []hit            `json:"hits"`
	RunnersUp  []ranked         `json:"runners_up,omitzero"`
	Unused     []unusedString   `json:"unreferenced_strings,omitzero"`
	Mentions   []locate.Mention `json:"other_files,omitzero"`
	Advice     string           `json:"advice,omitzero"`
	Next       *tool.Next       `json:"next,omitzero"`
	ParentID   string           `json:"parent_evidence_id"`
	path       string
}

var _ = tool.Declare(&Tools, tool.Spec[featureInput, *feature]{
	Info: tool.Info{
		Name: featureTool, Family: tool.Enhanced, Effects: tool.ChangesSession, Confidence: evidence.Inferred,
		Description: "Find where a feature is implemented, and show the code. Start here. " +
			"The query is matched as a phrase, or else by its words, against strings, " +
			"names and imports; a message may be given as it was printed. " +
			"hits holds the likeliest functions, best first, each with the reasons, its callers and its code. " +
			"A long function is folded around the matching lines, and expand is the call that shows all of it. " +
			"The first hit's file becomes the current target.",
		Parts:   []tool.Part{{Kind: "page", Collection: "hits", Path: "hits"}},
		Command: tool.Command{Short: []string{"find"}, Operands: []string{"path", "query"}},
	},
	Run:  locateFeature,
	Text: printFeature,
})

func locateFeature(ctx context.Context, call *tool.Call, in featureInput) (*feature, error) {
	q := locate.ParseQuery(in.Query)
	if q.Phrase == "" {
		return nil, fault.Argument("query", "query is blank")
	}
	s, err := in.scope(ctx, call, q.Phrase)
	if err != nil {
		return nil, err
	}
	defer s.close()
	r, err := s.rank(ctx, q)
	if err != nil {
		return nil, err
	}
	if r.Cut {
		call.Limit(fmt.Sprintf("Only the best %d matching strings and names were followed; use rarer words.",
			locate.MaxFollowed))
	}
	f := r.outline(in)
	f.Mentions = s.mentions
	if s.path != "" {
		f.path = s.path
	}
	f.ParentID, err = r.retain(call, in.Query)
	if err != nil {
		return nil, err
	}
	rest, _ := tool.Window(r.Candidates, in.Offset, in.Limit)
	shown := 0
	for shown < len(rest) && rest[shown].Score >= weakest*rest[0].Score {
		shown++
	}
	drafts, err := r.draft(ctx, rest[:shown], in.MaxTokens)
	if err != nil {
		return nil, err
	}
	in.targetInput = in.pinned(call)
	r.fit(call, f, drafts, in)
	var best *corpus
	if len(r.Candidates) > 0 {
		best = r.corpora[r.Candidates[min(in.Offset, len(r.Candidates)-1)].Corpus]
	}
	s.conclude(best)
	return f, nil
}

// A ranking has the corpora that its candidates are in.
type ranking struct {
	*locate.Ranking
	corpora []*corpus
}

func (s *scope) rank(ctx context.Context, q locate.Query) (*ranking, error) {
	var corpora []locate.Corpus
	for _, c := range s.corpora {
		corpora = append(corpora, c)
	}
	r, err := locate.Rank(ctx, q, corpora)
	return &ranking{r, s.corpora}, err
}

// outline is the reply without its hits.
func (r *ranking) outline(in featureInput) *feature {
	f := &feature{Query: in.Query, MatchedBy: "phrase", Candidates: len(r.Candidates), Offset: in.Offset, path: in.Path}
	if len(r.corpora) == 1 {
		f.path = r.corpora[0].target.Path
	}
	for _, m := range r.Unused[:min(len(r.Unused), maxUnused)] {
		f.Unused = append(f.Unused, unusedString{r.corpora[m.Corpus].target.Path, m.Text})
	}
	switch {
	case len(r.Candidates) > 0 && r.Candidates[0].ByPhrase():
		f.Unused = nil
	case len(r.Candidates) > 0:
		f.MatchedBy = "words"
	case f.Unused != nil:
		f.MatchedBy, f.Advice = "nothing", "The text is there, but no code was seen to refer to it. "+
			"Its address may be computed; search_strings gives that address."
	default:
		f.MatchedBy, f.Advice = "nothing", "No string, name or import that code uses resembles the query. "+
			"Try the exact words of a message, or search_code for a constant. "+
			"The text may also live in a library or a resource file."
	}
	return f
}

func (r *ranking) row(c *locate.Candidate) ranked {
	return ranked{place{r.corpora[c.Corpus].target.Path, c.Name, c.Location}, c.Score, r.Reasons(c)}
}

// retain records the ranking itself, which does not depend on the budget or the page.
func (r *ranking) retain(call *tool.Call, query string) (string, error) {
	type question struct {
		Query string `json:"query"`
	}
	whole := struct {
		Candidates int      `json:"candidates"`
		Hits       []ranked `json:"hits"`
	}{Candidates: len(r.Candidates)}
	for _, c := range r.Candidates[:min(len(r.Candidates), maxRanked)] {
		whole.Hits = append(whole.Hits, r.row(c))
	}
	return call.Retain(question{query}, whole)
}

// A draft is a hit before its code is cut to size.
type draft struct {
	hit
	locate.Source
	focus []int
}

func (r *ranking) draft(ctx context.Context, candidates []*locate.Candidate, maxTokens int) (drafts []draft, err error) {
	err = parallel.Ordered(ctx, len(candidates), func(ctx context.Context, i int) (d draft, err error) {
		c, from := candidates[i], r.corpora[candidates[i].Corpus]
		analysis.Progress(ctx, "decompiling %s", c.Name)
		d.Callers, d.Takers, err = from.Callers(ctx, c.Unit)
		if err != nil {
			return d, err
		}
		d.MoreCallers = max(len(d.Callers)-maxCallers, 0)
		d.Callers, d.Takers = d.Callers[:len(d.Callers)-d.MoreCallers], d.Takers[:min(len(d.Takers), maxCallers)]
		d.Expand = from.expand(c.Unit, maxTokens)
		d.Source, err = from.Source(ctx, c.Unit)
		if err == nil {
			d.focus = c.Focus(d.Source)
			d.hit.Origin, d.hit.Original = d.Source.Origin, d.Source.Original
		}
		return d, err
	}, func(i int, d draft, err error) bool {
		d.ranked = r.row(candidates[i])
		if err != nil {
			d.Limitations = []string{"there is no code: " + fault.From(err).Message}
		}
		drafts = append(drafts, d)
		return true
	})
	return drafts, err
}

// fit fills f with as many drafts as the budget allows, and shares the room for code among them.
func (r *ranking) fit(call *tool.Call, f *feature, drafts []draft, in featureInput) {
	budget := call.Room(in.MaxTokens, in)
	var room int
	var limitations []string
	for ; ; drafts = drafts[:len(drafts)-1] {
		f.Hits, limitations = nil, nil
		for _, d := range drafts {
			f.Hits = append(f.Hits, d.hit)
			limitations = append(limitations, limitationsOf(d.Name, d.Source)...)
		}
		r.point(f, in, budget/10)
		room = budget - tool.Size(f) - tool.Size(limitations)
		if room >= leastCode*len(drafts) || len(drafts) <= 1 {
			break
		}
	}
	call.Limit(limitations...)
	for i, d := range drafts {
		h := &f.Hits[i]
		share := min(allowance(drafts[i:], room), room-leastFor(drafts[i+1:]))
		e := excerpt.Around(d.Source.Code, d.focus, max(share, leastCode))
		h.Code, h.marked, h.FoldedLines = e.Text, e.Focus, e.Folded
		if e.Text == d.Source.Code {
			h.Expand = nil
		}
		room -= excerpt.Cost(e.Text)
	}
}

// limitationsOf returns those of a function's code, each under its name.
func limitationsOf(name string, s locate.Source) (limitations []string) {
	for _, limitation := range s.Limitations {
		limitations = append(limitations, name+": "+term.Clip(limitation, 2*locate.LongestQuote))
	}
	return limitations
}

// leastFor is the room that drafts take however little is left.
func leastFor(drafts []draft) (room int) {
	for _, d := range drafts {
		room += min(excerpt.Cost(d.Source.Code), leastCode)
	}
	return room
}

// allowance gives the first of drafts all that it needs if the others can still be
// glimpsed, and otherwise a share that favours it by rank and score.
func allowance(drafts []draft, room int) int {
	need, glimpses, wanted, weights := excerpt.Cost(drafts[0].Source.Code), 0, 0, 0.0
	for i, d := range drafts {
		weights += d.Score * d.Score / float64(i+1)
		if cost := excerpt.Cost(d.Source.Code); i > 0 {
			glimpses, wanted = glimpses+min(cost, 2*leastCode), wanted+cost
		}
	}
	if need <= room-glimpses || weights == 0 {
		return room - glimpses
	}
	return max(int(float64(room)*drafts[0].Score*drafts[0].Score/weights), room-wanted)
}

// point names the candidates after f's hits in at most room bytes, and the call that shows them.
func (r *ranking) point(f *feature, in featureInput, room int) {
	in.Offset += len(f.Hits)
	f.RunnersUp, f.Next = nil, nil
	if in.Offset >= len(r.Candidates) {
		return
	}
	f.Next = tool.NextCall(featureTool, in)
	for _, c := range r.Candidates[in.Offset:min(in.Offset+maxRunnersUp, len(r.Candidates))] {
		row := r.row(c)
		row.Reasons = row.Reasons[:1]
		room -= tool.Size(row)
		if room < 0 {
			break
		}
		f.RunnersUp = append(f.RunnersUp, row)
	}
}
