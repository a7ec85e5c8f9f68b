package artifacts

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/format/artifact"
	"rea/internal/tool"
)

// A PairInput names two things to compare, each by a record or by a path.
type PairInput struct {
	Left      jsontext.Value `json:"left,omitzero" help:"The older record, whole or as {kind:retained-evidence,evidence_id} or {kind:evidence-file,path}."`
	Right     jsontext.Value `json:"right,omitzero" help:"The newer record."`
	LeftPath  string         `json:"left_path,omitzero" format:"path" help:"The older file itself, instead of left."`
	RightPath string         `json:"right_path,omitzero" format:"path" help:"The newer file itself, instead of right."`
}

// Pair loads both sides. The call's parameters become the IDs of what was compared, however it was named.
func Pair[T any](call *tool.Call, in PairInput, given func(argument string, value jsontext.Value) (T, error), at func(path string) (T, error)) (left, right T, err error) {
	side := func(argument string, value jsontext.Value, path string) (none T, err error) {
		switch {
		case (value == nil) == (path == ""):
			return none, fault.Argument(argument, "exactly one of %s and %s_path is needed", argument, argument)
		case path != "":
			return at(path)
		}
		return given(argument, value)
	}
	if left, err = side("left", in.Left, in.LeftPath); err == nil {
		right, err = side("right", in.Right, in.RightPath)
	}
	if err == nil {
		call.Record.Parameters, err = evidence.Canonical(struct {
			Sources []string `json:"evidence_ids"`
		}{call.Record.Links})
	}
	return left, right, err
}

type change struct {
	Classification  string   `json:"classification"`
	Path            string   `json:"logical_path"`
	Dimensions      []string `json:"dimensions"`
	LeftOccurrence  *string  `json:"left_occurrence_id"`
	RightOccurrence *string  `json:"right_occurrence_id"`
	LeftArtifact    *string  `json:"left_artifact_id"`
	RightArtifact   *string  `json:"right_artifact_id"`
	Links           []string `json:"evidence_links"`
}

type comparison struct {
	Status      string         `json:"status"`
	Left        string         `json:"left_manifest_id"`
	Right       string         `json:"right_manifest_id"`
	Summary     map[string]int `json:"summary"`
	Changes     []change       `json:"changes"`
	Mismatches  []string       `json:"integrity_mismatch_evidence_ids"`
	Limitations []string       `json:"limitations"`
}

const unchanged, added, removed, changed, unknown, contradicted = "unchanged", "added", "removed", "changed", "unknown", "contradiction"

var _ = tool.Declare(&Tools, tool.Spec[PairInput, *comparison]{
	Info: tool.Info{
		Name: "compare_artifacts", Family: tool.Session, Confidence: evidence.Derived,
		Description: "Say which files were added, removed or changed between two versions of a package, at every depth. Give two inspect_artifact records, or two paths.",
		Parts:       []tool.Part{{Kind: "page", Collection: "changes", Path: "changes", Filters: map[string]string{"classifications": "classification"}}},
		Command:     tool.Command{Operands: []string{"left_path", "right_path"}},
	},
	Run: func(ctx context.Context, call *tool.Call, in PairInput) (*comparison, error) {
		var mismatches []string
		left, right, err := Pair(call, in, func(argument string, value jsontext.Value) (*Inventory, error) {
			v, record, err := InventoryGiven(ctx, call, argument, value)
			if err == nil && len(v.Contradictions) > 0 {
				mismatches = append(mismatches, record.ID)
			}
			return v, err
		}, func(path string) (*Inventory, error) { return InventoryAt(ctx, path) })
		if err != nil {
			return nil, err
		}
		c := compare(left, right, call.Record.Links)
		c.Mismatches = mismatches
		call.Limit(c.Limitations...)
		return c, nil
	},
	Text: printComparison,
})

// A side is one inventory, by path.
type side struct {
	entries  map[string]*Occurrence
	complete bool
}

func sideOf(v *Inventory) side {
	s := side{map[string]*Occurrence{}, v.Coverage.Status == "complete" || v.Coverage.AllListed}
	for i := range v.Occurrences {
		// Archives differ in whether they list directories, which hold nothing of their own.
		if o := &v.Occurrences[i]; o.EntryKind != "directory" || o.Path == "." {
			s.entries[o.Path] = o
		}
	}
	return s
}

// lacks reports whether the side is known not to hold a path.
func (s side) lacks(path string) bool {
	for at := strings.LastIndex(path, artifact.Separator); at >= 0; at = strings.LastIndex(path[:at], artifact.Separator) {
		if holder := s.entries[path[:at]]; holder != nil && holder.HashStatus != "verified" {
			return false
		}
	}
	return s.complete
}

func compare(leftInventory, rightInventory *Inventory, links []string) *comparison {
	left, right := sideOf(leftInventory), sideOf(rightInventory)
	c := &comparison{
		Status: unchanged, Left: leftInventory.Manifest.ID, Right: rightInventory.Manifest.ID,
		Summary: map[string]int{unchanged: 0, added: 0, removed: 0, changed: 0, unknown: 0, contradicted: 0},
	}
	paths := slices.AppendSeq(slices.Collect(maps.Keys(left.entries)), maps.Keys(right.entries))
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		l, r := left.entries[path], right.entries[path]
		x := change{Classification: unknown, Path: path, Dimensions: []string{"availability"}, Links: links}
		switch {
		case l != nil && r != nil:
			x.Classification, x.Dimensions = differ(l, r)
		case l == nil && left.lacks(path):
			x.Classification, x.Dimensions = added, nil
		case r == nil && right.lacks(path):
			x.Classification, x.Dimensions = removed, nil
		}
		if l != nil {
			x.LeftOccurrence, x.LeftArtifact = &l.ID, l.Artifact
		}
		if r != nil {
			x.RightOccurrence, x.RightArtifact = &r.ID, r.Artifact
		}
		if l != nil && l.HashStatus == "mismatched" || r != nil && r.HashStatus == "mismatched" {
			x.Classification, x.Dimensions = contradicted, append(x.Dimensions, "integrity")
		}
		if c.Summary[x.Classification]++; x.Classification != unchanged {
			c.Changes = append(c.Changes, x)
		}
	}
	if !left.complete || !right.complete {
		c.Limitations = append(c.Limitations, "An inventory is incomplete, so a path that it lacks is unknown and not absent.")
	}
	switch s := c.Summary; {
	case s[contradicted] > 0:
		c.Status = contradicted
	case s[added]+s[removed]+s[changed] > 0:
		c.Status = changed
	case s[unknown] > 0 || c.Limitations != nil:
		c.Status = unknown
	}
	return c
}

func differ(l, r *Occurrence) (classification string, dimensions []string) {
	note := func(dimension string, differs bool) {
		if differs {
			dimensions = append(dimensions, dimension)
		}
	}
	read := l.Artifact != nil && r.Artifact != nil
	comparable := l.Metadata != nil && r.Metadata != nil && l.Metadata.Kind == r.Metadata.Kind
	declared := comparable && !maps.Equal(l.Metadata.Fields, r.Metadata.Fields) || l.Link != r.Link && l.EntryKind == r.EntryKind
	storage := l.Unpacked != nil && r.Unpacked != nil && *l.Unpacked != *r.Unpacked
	claims := !read && l.Integrity.Algorithm == r.Integrity.Algorithm && l.Integrity != r.Integrity
	note("content", read && *l.Artifact != *r.Artifact)
	note("format", read && l.Format != r.Format)
	note("executable", l.Executable != r.Executable)
	note("metadata", declared || storage || claims || l.EntryKind != r.EntryKind || l.Encrypted != r.Encrypted)
	unavailable := l.HashStatus == "unavailable" || r.HashStatus == "unavailable"
	switch note("availability", unavailable); {
	case unavailable && !declared:
		return unknown, dimensions
	case dimensions != nil:
		return changed, dimensions
	}
	return unchanged, nil
}

func printComparison(p *term.Printer, c *comparison) {
	styles := map[string]term.Style{added: term.Green, removed: term.Red, changed: term.Yellow}
	for _, x := range c.Changes {
		p.Span(cmp.Or(styles[x.Classification], term.Magenta), fmt.Sprintf("%-14s", x.Classification))
		p.Span(term.Plain, x.Path)
		p.Line(term.Dim, "  %s", strings.Join(x.Dimensions, ", "))
	}
	s := c.Summary
	p.Line(term.Dim, "%d added, %d removed, %d changed, %d unchanged, %d unknown, %d contradicted.", s[added], s[removed], s[changed], s[unchanged], s[unknown], s[contradicted])
}
