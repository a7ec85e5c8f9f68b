package dossier

import (
	"slices"

	"rea/internal/analysis"
	"rea/internal/base/textdiff"
	"rea/internal/evidence"
)

// A TextDelta sizes the difference between two texts.
type TextDelta struct {
	Added   int `json:"added_lines"`
	Removed int `json:"removed_lines"`
	Hunks   int `json:"hunks"`
}

// A Dimension is the outcome in one respect.
type Dimension struct {
	Dimension   string     `json:"dimension"`
	Status      string     `json:"status"`
	LeftCount   *int       `json:"left_count"`
	RightCount  *int       `json:"right_count"`
	LeftDigest  *string    `json:"left_digest"`
	RightDigest *string    `json:"right_digest"`
	Delta       *TextDelta `json:"text_delta"`
	Conclusion  string     `json:"conclusion_kind"`
	Discovery   string     `json:"discovery_status,omitzero"`
	Links       []string   `json:"evidence_links"`
	Limitations []string   `json:"limitations"`
}

// A Match says whether two dossiers are of one function.
type Match struct {
	Status string            `json:"status"`
	Method string            `json:"method"`
	Left   string            `json:"left_name"`
	Right  string            `json:"right_name"`
	Entry  *analysis.Address `json:"entry_address,omitzero"`
}

// A Comparison is how two dossiers differ.
type Comparison struct {
	Status      string         `json:"status"`
	Match       Match          `json:"function_match"`
	LeftSHA256  string         `json:"left_subject_sha256"`
	RightSHA256 string         `json:"right_subject_sha256"`
	Summary     map[string]int `json:"summary"`
	Dimensions  []Dimension    `json:"dimensions"`
	Changes     []Dimension    `json:"changes"`
	Limitations []string       `json:"limitations"`
}

// Compare compares two dossiers in each of the dimensions. links are their records.
func Compare(left, right *Recorded, links []string) *Comparison {
	same := SameImage(left.Record, right.Record)
	c := &Comparison{
		Match: matchOf(left, right, same), LeftSHA256: SubjectDigest(left.Record), RightSHA256: SubjectDigest(right.Record),
		Summary:     map[string]int{Unchanged: 0, Changed: 0, unknown: 0},
		Limitations: []string{"A static difference does not show that behaviour differs."},
	}
	for _, dimension := range dimensions {
		side := func(d *Recorded) facet {
			f := dimension.of(d, same)
			f.observed = d.observed(len(f.items)+f.vague, dimension.needs...)
			if !dimension.ordered {
				slices.Sort(f.items)
			}
			return f
		}
		a, b := side(left), side(right)
		d := Dimension{Dimension: dimension.name, Status: judge(a, b), Links: links}
		d.qualify(left, right, a, b)
		d.conclude(a, b)
		c.Dimensions = append(c.Dimensions, d)
		c.Summary[d.Status]++
		if d.Status != Unchanged {
			c.Changes = append(c.Changes, d)
		}
	}
	switch {
	case c.Summary[Changed] > 0:
		c.Status = Changed
	case c.Summary[unknown] > 0:
		c.Status = unknown
	default:
		c.Status = Unchanged
	}
	return c
}

// qualify adds what is particular to some dimensions.
func (d *Dimension) qualify(left, right *Recorded, a, b facet) {
	switch d.Dimension {
	case "pseudocode", "assembly":
		d.Limitations = []string{
			"The text is compared exactly, so a moved address or a renumbered variable counts as a change.",
		}
		if left.Record.Provider.ID != right.Record.Provider.ID {
			d.Status, d.Limitations = unknown, []string{"The two texts come from different providers."}
		} else if d.Status != unknown {
			edits := textdiff.Edits(a.items, b.items)
			d.Delta = &TextDelta{Hunks: len(edits)}
			d.Delta.Removed, d.Delta.Added = textdiff.Count(edits)
		}
	case "calls":
		d.Discovery = weakest(left.discovery(true), left.discovery(false), right.discovery(true), right.discovery(false))
		if d.Discovery != "complete" {
			d.Limitations = []string{"Only the calls that were found are compared; others may go through pointers."}
		}
	case "cfg":
		d.Limitations = []string{"Only the sizes of blocks and the edges between them are compared."}
	}
}

// conclude adds the counts and the digests that its status allows.
func (d *Dimension) conclude(a, b facet) {
	if a.observed && b.observed {
		d.LeftCount, d.RightCount = new(len(a.items)+a.vague), new(len(b.items)+b.vague)
	}
	if d.Status != unknown {
		leftDigest, _ := evidence.Digest(a.items)
		rightDigest, _ := evidence.Digest(b.items)
		d.LeftDigest, d.RightDigest = &leftDigest, &rightDigest
		d.Conclusion = "derived_relationship"
		return
	}
	d.Conclusion = "unresolved_branch"
	if a.vague+b.vague > 0 {
		const why = "Some of what it involves has no name, and so cannot be identified in another build."
		d.Limitations = append(d.Limitations, why)
	}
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

func matchOf(left, right *Recorded, same bool) Match {
	a, b := left.Procedure, right.Procedure
	m := Match{Status: "ambiguous", Method: "explicit", Left: a.Name, Right: b.Name}
	bothNamed := HasOwnName(a.Name, a.Address) && HasOwnName(b.Name, b.Address)
	switch {
	case left.Record.ID == right.Record.ID:
		m.Status, m.Method = "matched", "same-evidence"
	case same && a.Address == b.Address:
		m.Status, m.Method, m.Entry = "matched", "same-entry", &a.Address
	case bothNamed && a.Name == b.Name && !same:
		m.Status, m.Method = "matched", "symbol"
	case same || bothNamed:
		m.Status = "mismatched"
	}
	return m
}
