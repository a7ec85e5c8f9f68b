package records

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/evidence"
	"rea/internal/tool"
)

type recordPair struct {
	Left  string `json:"left_evidence_id" help:"A record of the left bundle."`
	Right string `json:"right_evidence_id" help:"Its counterpart in the right one."`
}

type compareInput struct {
	Left  string       `json:"left_bundle_path" format:"path" help:"The earlier bundle."`
	Right string       `json:"right_bundle_path" format:"path" help:"The later bundle."`
	Pairs []recordPair `json:"record_pairs,omitzero" help:"Records to treat as two answers to one question."`
}

type change struct {
	Entity string `json:"entity"`
	// Class is added, removed or changed; for an unknown on both sides, history_ and advanced, behind or diverged.
	Class     string   `json:"classification"`
	Operation string   `json:"operation,omitzero"`
	Left      string   `json:"left_id,omitzero"`
	Right     string   `json:"right_id,omitzero"`
	Members   []string `json:"differing_members,omitzero"`
}

type comparison struct {
	Status string `json:"status"`
	Left   string `json:"left_bundle_sha256"`
	Right  string `json:"right_bundle_sha256"`
	// Summary counts by entity and class, as in records_added.
	Summary     map[string]int `json:"summary"`
	Changes     []change       `json:"changes"`
	Limitations []string       `json:"limitations"`
}

func (c *comparison) note(x change) {
	if c.Summary[x.Entity+"s_"+x.Class]++; x.Class != "unchanged" {
		c.Status, c.Changes = "changed", append(c.Changes, x)
	}
}

var _ = tool.Declare(&Tools, tool.Spec[compareInput, *comparison]{
	Info: tool.Info{
		Name: "compare_bundles", Family: tool.Session, Confidence: evidence.Derived, Predicate: "rea.bundle-comparison",
		Description: "List the records and unknowns that differ between two saved bundles. " +
			"Two records count as one changed answer when they alone share a tool and its arguments, or when record_pairs says so.",
		Parts:   []tool.Part{{Kind: "page", Collection: "changes", Path: "changes", Filters: map[string]string{"classifications": "classification"}}},
		Command: tool.Command{Short: []string{"compare"}, Operands: []string{"left_bundle_path", "right_bundle_path"}},
	},
	Run: func(ctx context.Context, call *tool.Call, in compareInput) (*comparison, error) {
		call.Limit("A record on one side only shows that the question was not asked on the other, not that the answer differs.")
		c := &comparison{Status: "unchanged", Summary: map[string]int{}, Limitations: call.Record.Limitations}
		err := viewFile(ctx, in.Left, func(left *evidence.Bundle) error {
			return viewFile(ctx, in.Right, func(right *evidence.Bundle) error { return c.compare(ctx, left, right, in.Pairs) })
		})
		if err != nil {
			return nil, err
		}
		// The record is about the bundles' content, wherever they lie.
		if call.Record.CallerInputPaths, err = evidence.Canonical(compareInput{Left: in.Left, Right: in.Right}); err != nil {
			return nil, err
		}
		call.Record.Parameters, err = evidence.Canonical(struct {
			Left  string       `json:"left_bundle_sha256"`
			Right string       `json:"right_bundle_sha256"`
			Pairs []recordPair `json:"record_pairs"`
		}{c.Left, c.Right, in.Pairs})
		return c, err
	},
})

func (c *comparison) compare(ctx context.Context, left, right *evidence.Bundle, given []recordPair) (err error) {
	if c.Left, err = digest(ctx, left); err != nil {
		return err
	}
	if c.Right, err = digest(ctx, right); err != nil {
		return err
	}
	partners, err := pair(ctx, left, right, given)
	if err != nil {
		return err
	}
	taken := map[int]bool{}
	for i := range left.Len() {
		h := left.Heading(i)
		x := change{Entity: "record", Class: "removed", Operation: h.Operation, Left: h.ID}
		if j, paired := partners[i]; paired {
			if x.Class, x.Right, taken[j] = "unchanged", right.Heading(j).ID, true; x.Left != x.Right {
				x.Class = "changed"
				if x.Members, err = differing(left, right, i, j); err != nil {
					return err
				}
			}
		}
		c.note(x)
	}
	for j := range right.Len() {
		if h := right.Heading(j); !taken[j] {
			c.note(change{Entity: "record", Class: "added", Operation: h.Operation, Right: h.ID})
		}
	}
	c.compareUnknowns(left.Revisions, right.Revisions)
	return nil
}

func digest(ctx context.Context, b *evidence.Bundle) (string, error) {
	sum := sha256.New()
	err := b.Write(ctx, sum)
	return hex.EncodeToString(sum.Sum(nil)), err
}

// pair maps left records to right ones: as given, then by ID, then by a question that each side asks once.
func pair(ctx context.Context, left, right *evidence.Bundle, given []recordPair) (map[int]int, error) {
	partners, used := map[int]int{}, [2]map[int]bool{{}, {}}
	join := func(i, j int) bool {
		if used[0][i] || used[1][j] {
			return false
		}
		partners[i], used[0][i], used[1][j] = j, true, true
		return true
	}
	for _, p := range given {
		i, inLeft := left.Find(p.Left)
		if j, inRight := right.Find(p.Right); !inLeft || !inRight || !join(i, j) {
			return nil, fault.Argument("record_pairs", "the pair of %q and %q names a record that its bundle lacks, or that is already paired", p.Left, p.Right)
		}
	}
	for i := range left.Len() {
		if j, same := right.Find(left.Heading(i).ID); same {
			join(i, j)
		}
	}
	askers := [2]map[string][]int{{}, {}}
	for side, b := range []*evidence.Bundle{left, right} {
		for i := range b.Len() {
			if used[side][i] {
				continue
			}
			r, err := b.Record(i)
			if err = cmp.Or(ctx.Err(), err); err != nil {
				return nil, err
			}
			question := r.Operation + evidence.SHA256(r.Question())
			askers[side][question] = append(askers[side][question], i)
		}
	}
	for question, is := range askers[0] {
		if js := askers[1][question]; len(is) == 1 && len(js) == 1 {
			join(is[0], js[0])
		}
	}
	return partners, nil
}

func differing(left, right *evidence.Bundle, i, j int) (names []string, err error) {
	members := func(b *evidence.Bundle, i int) (m map[string]jsontext.Value, err error) {
		data, err := b.Bytes(i)
		if err == nil {
			err = json.Unmarshal(data, &m)
		}
		return m, err
	}
	a, err := members(left, i)
	if err != nil {
		return nil, err
	}
	b, err := members(right, j)
	for _, name := range slices.Sorted(maps.Keys(a)) {
		if name != "evidence_id" && !bytes.Equal(a[name], b[name]) {
			names = append(names, name)
		}
	}
	return names, err
}

func (c *comparison) compareUnknowns(left, right []*evidence.Unknown) {
	histories := map[string][2][]string{}
	for side, revisions := range [][]*evidence.Unknown{left, right} {
		for _, u := range revisions {
			h := histories[u.ID]
			h[side] = append(h[side], u.Digest)
			histories[u.ID] = h
		}
	}
	for _, id := range slices.Sorted(maps.Keys(histories)) {
		a, b := histories[id][0], histories[id][1]
		x := change{Entity: "unknown", Class: "history_diverged", Left: id, Right: id}
		switch shared := min(len(a), len(b)); {
		case a == nil:
			x.Class, x.Left = "added", ""
		case b == nil:
			x.Class, x.Right = "removed", ""
		case a[shared-1] != b[shared-1]:
		case len(a) == len(b):
			x.Class = "unchanged"
		case len(a) < len(b):
			x.Class = "history_advanced"
		default:
			x.Class = "history_behind"
		}
		c.note(x)
	}
}
