package versions

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/analysis"
	"rea/internal/base/term"
	"rea/internal/base/textdiff"
	"rea/internal/evidence"
	"rea/internal/tool"
	"rea/internal/tool/cite"
)

type compareInput struct {
	Left  jsontext.Value `json:"left" help:"An analyze_function record, whole or as {kind:retained-evidence,evidence_id}."`
	Right jsontext.Value `json:"right" help:"The one to compare it with."`
}

type textDelta struct {
	Added   int `json:"added_lines"`
	Removed int `json:"removed_lines"`
	Hunks   int `json:"hunks"`
}

type dimension struct {
	Dimension   string     `json:"dimension"`
	Status      string     `json:"status"`
	LeftCount   *int       `json:"left_count"`
	RightCount  *int       `json:"right_count"`
	LeftDigest  *string    `json:"left_digest"`
	RightDigest *string    `json:"right_digest"`
	Delta       *textDelta `json:"text_delta"`
	Conclusion  string     `json:"conclusion_kind"`
	Discovery   string     `json:"discovery_status,omitzero"`
	Links       []string   `json:"evidence_links"`
	Limitations []string   `json:"limitations"`
}

type functionMatch struct {
	Status string            `json:"status"`
	Method string            `json:"method"`
	Left   string            `json:"left_name"`
	Right  string            `json:"right_name"`
	Entry  *analysis.Address `json:"entry_address,omitzero"`
}

type functionComparison struct {
	Status      string         `json:"status"`
	Match       functionMatch  `json:"function_match"`
	LeftSHA256  string         `json:"left_subject_sha256"`
	RightSHA256 string         `json:"right_subject_sha256"`
	Summary     map[string]int `json:"summary"`
	Dimensions  []dimension    `json:"dimensions"`
	Changes     []dimension    `json:"changes"`
	Limitations []string       `json:"limitations"`
}

var _ = tool.Declare(&Tools, tool.Spec[compareInput, *functionComparison]{
	Info: tool.Info{
		Name: "compare_functions", Family: tool.Comparison, Confidence: evidence.Derived,
		Description: "Compare two analyze_function records in eight dimensions, each unchanged, changed or unknown. " +
			"Text is compared exactly, addresses included; diff_versions overlooks those.",
		Parts:   []tool.Part{{Kind: "page", Collection: "dimensions", Path: "dimensions"}},
		Command: tool.Command{JSON: true},
	},
	Run: func(ctx context.Context, call *tool.Call, in compareInput) (*functionComparison, error) {
		left, err := citeDossier(ctx, call, "left", in.Left)
		if err != nil {
			return nil, err
		}
		right, err := citeDossier(ctx, call, "right", in.Right)
		if err != nil {
			return nil, err
		}
		c := compareDossiers(left, right, call.Record.Links)
		call.Limit(c.Limitations...)
		return c, cite.ByLinks(call, nil)
	},
	Text: func(p *term.Printer, c *functionComparison) {
		p.Line(term.Bold, "%s and %s: %s", c.Match.Left, c.Match.Right, c.Status)
		var rows [][]string
		for _, d := range c.Dimensions {
			if rows = append(rows, []string{d.Dimension, d.Status}); d.Delta != nil && d.Status == changed {
				rows[len(rows)-1] = append(rows[len(rows)-1], fmt.Sprintf("+%d -%d lines", d.Delta.Added, d.Delta.Removed))
			}
		}
		p.Table("  ", rows)
	},
})

// A facet is one side of a dimension.
type facet struct {
	items []string
	// vague counts the items whose identity cannot be established across builds.
	vague    int
	observed bool
}

func compareDossiers(left, right *dossier, links []string) *functionComparison {
	same := sameImage(left.record, right.record)
	c := &functionComparison{
		Match: matchOf(left, right, same), LeftSHA256: subjectDigest(left.record), RightSHA256: subjectDigest(right.record),
		Summary: map[string]int{unchanged: 0, changed: 0, unknown: 0}, Limitations: []string{"A static difference does not show that behaviour differs."},
	}
	for _, name := range []string{"identity", "pseudocode", "assembly", "comments", "calls", "references", "strings_names", "cfg"} {
		a, b := left.facet(name, same), right.facet(name, same)
		d := dimension{Dimension: name, Status: judge(a, b), Links: links}
		switch name {
		case "pseudocode", "assembly":
			d.Limitations = []string{"The text is compared exactly, so a moved address or a renumbered variable counts as a change."}
			if left.record.Provider.ID != right.record.Provider.ID {
				d.Status, d.Limitations = unknown, []string{"The two texts come from different providers."}
			} else if edits := textdiff.Edits(a.items, b.items); d.Status != unknown {
				d.Delta = &textDelta{Hunks: len(edits)}
				d.Delta.Removed, d.Delta.Added = textdiff.Count(edits)
			}
		case "calls":
			if d.Discovery = weakest(left.discovery(true), left.discovery(false), right.discovery(true), right.discovery(false)); d.Discovery != "complete" {
				d.Limitations = []string{"Only the calls that were found are compared; others may go through pointers."}
			}
		case "cfg":
			d.Limitations = []string{"Only the sizes of blocks and the edges between them are compared."}
		}
		if d.Status == unknown && a.vague+b.vague > 0 {
			d.Limitations = append(d.Limitations, "Some of what it involves has no name, and so cannot be identified in another build.")
		}
		if a.observed && b.observed {
			d.LeftCount, d.RightCount = new(len(a.items)+a.vague), new(len(b.items)+b.vague)
		}
		if d.Conclusion = "unresolved_branch"; d.Status != unknown {
			leftDigest, _ := evidence.Digest(a.items)
			rightDigest, _ := evidence.Digest(b.items)
			d.LeftDigest, d.RightDigest, d.Conclusion = &leftDigest, &rightDigest, "derived_relationship"
		}
		if c.Dimensions, c.Summary[d.Status] = append(c.Dimensions, d), c.Summary[d.Status]+1; d.Status != unchanged {
			c.Changes = append(c.Changes, d)
		}
	}
	switch {
	case c.Summary[changed] > 0:
		c.Status = changed
	case c.Summary[unknown] > 0:
		c.Status = unknown
	default:
		c.Status = unchanged
	}
	return c
}

// weakest returns the least complete of some states of discovery.
func weakest(states ...string) string {
	for _, state := range []string{unknown, "partial"} {
		if slices.Contains(states, state) {
			return state
		}
	}
	return "complete"
}

func matchOf(left, right *dossier, same bool) functionMatch {
	a, b := left.Procedure, right.Procedure
	m := functionMatch{Status: "ambiguous", Method: "explicit", Left: a.Name, Right: b.Name}
	switch {
	case left.record.ID == right.record.ID:
		m.Status, m.Method = "matched", "same-evidence"
	case same && a.Address == b.Address:
		m.Status, m.Method, m.Entry = "matched", "same-entry", &a.Address
	case a.hasOwnName() && b.hasOwnName() && a.Name == b.Name && !same:
		m.Status, m.Method = "matched", "symbol"
	case same || a.hasOwnName() && b.hasOwnName():
		m.Status = "mismatched"
	}
	return m
}

// judge calls two facets changed only if no reading of their vague items could make them equal.
func judge(a, b facet) string {
	switch {
	case !a.observed || !b.observed:
		return unknown
	case a.vague+b.vague == 0 && slices.Equal(a.items, b.items):
		return unchanged
	case a.vague+b.vague == 0 || len(a.items)+a.vague != len(b.items)+b.vague:
		return changed
	}
	if onlyLeft, _ := textdiff.Count(textdiff.Edits(a.items, b.items)); onlyLeft > b.vague {
		return changed
	}
	return unknown
}

// facet lists a dimension's items. Within one image things are known by address, and otherwise by name.
func (d *dossier) facet(name string, sameImage bool) (f facet) {
	add := func(format string, args ...any) { f.items = append(f.items, fmt.Sprintf(format, args...)) }
	place := func(at analysis.Address, in *endpoint) string {
		switch {
		case sameImage:
			return at.String()
		case in != nil && in.Address == d.Procedure.Address:
			return "self+" + (at - in.Address).String()
		case in != nil && in.hasOwnName():
			return in.Name + "+" + (at - in.Address).String()
		}
		for _, v := range slices.Concat(d.Names, d.Strings) {
			if v.Address == at && (endpoint{Address: at, Name: v.Value}).hasOwnName() {
				return v.Value
			}
		}
		return ""
	}
	link := func(kind string, ends ...string) {
		if slices.Contains(ends, "") {
			f.vague++
		} else {
			add("%s %q", kind, ends)
		}
	}
	facets, ordered := []string{name}, false
	switch entry := d.Procedure.Address; name {
	case "identity":
		if facets = nil; sameImage || d.Procedure.hasOwnName() {
			add("%s", cmp.Or(d.Procedure.Name, entry.String()))
		} else {
			f.vague++
		}
	case "pseudocode":
		f.items, ordered = textdiff.Lines(d.Pseudocode), true
	case "assembly":
		f.items, ordered = d.Assembly, true
	case "comments":
		for _, c := range d.Comments {
			add("%s %s %s", c.Address-entry, c.Kind, c.Text)
		}
	case "calls":
		facets = []string{"callers", "callees"}
		for _, e := range d.Callers {
			link("caller", place(e.Address, &e))
		}
		for _, e := range d.Callees {
			link("callee", place(e.Address, &e))
		}
	case "references":
		for _, r := range slices.Concat(d.Incoming, d.Outgoing) {
			link(r.Kind.Type, place(r.Source, r.SourceProcedure), place(r.Target, r.TargetProcedure))
		}
	case "strings_names":
		for _, s := range d.Strings {
			add("string %s", s.Value)
		}
		for _, n := range d.Names {
			link("name", place(n.Address, nil))
		}
	case "cfg":
		numbers := map[analysis.Address]int{}
		for i, b := range d.Blocks {
			numbers[b.Start] = i + 1
		}
		for _, b := range d.Blocks {
			var successors []int
			for _, to := range b.Successors {
				successors = append(successors, numbers[to])
			}
			add("%d %v", uint64(b.End-b.Start), successors)
		}
		ordered = true
	}
	if f.observed = d.observed(len(f.items)+f.vague, facets...); !ordered {
		slices.Sort(f.items)
	}
	return f
}
