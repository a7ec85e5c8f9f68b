// Package bundles compares the records and the unknowns of two bundles of Evidence.
package bundles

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
)

// A Pair is two records that the caller takes for answers to one question.
type Pair struct {
	Left  string `json:"left_evidence_id" help:"A record of the left bundle."`
	Right string `json:"right_evidence_id" help:"Its counterpart in the right one."`
}

// A Change is a record or an unknown that differs.
type Change struct {
	Entity string `json:"entity"`
	// Class is added, removed or changed; for an unknown on both sides, history_ and advanced, behind or diverged.
	Class     string   `json:"classification"`
	Operation string   `json:"operation,omitzero"`
	Left      string   `json:"left_id,omitzero"`
	Right     string   `json:"right_id,omitzero"`
	Members   []string `json:"differing_members,omitzero"`
}

// A Comparison is how two bundles differ.
type Comparison struct {
	Status string `json:"status"`
	Left   string `json:"left_bundle_sha256"`
	Right  string `json:"right_bundle_sha256"`
	// Summary counts by entity and class, as in records_added.
	Summary     map[string]int `json:"summary"`
	Changes     []Change       `json:"changes"`
	Limitations []string       `json:"limitations"`
}

func (c *Comparison) note(x Change) {
	c.Summary[x.Entity+"s_"+x.Class]++
	if x.Class != "unchanged" {
		c.Status, c.Changes = "changed", append(c.Changes, x)
	}
}

// Compare pairs the records of two bundles, starting with the pairs that are given.
func Compare(ctx context.Context, left, right *evidence.Bundle, given []Pair) (*Comparison, error) {
	leftDigest, err := digest(ctx, left)
	if err != nil {
		return nil, err
	}
	rightDigest, err := digest(ctx, right)
	if err != nil {
		return nil, err
	}
	partners, err := pair(ctx, left, right, given)
	if err != nil {
		return nil, err
	}
	c := &Comparison{Status: "unchanged", Left: leftDigest, Right: rightDigest, Summary: map[string]int{}}
	taken := map[int]bool{}
	for i := range left.Len() {
		h := left.Heading(i)
		x := Change{Entity: "record", Class: "removed", Operation: h.Operation, Left: h.ID}
		j, paired := partners[i]
		if paired {
			taken[j] = true
			x.Class, x.Right = "unchanged", right.Heading(j).ID
		}
		if paired && x.Left != x.Right {
			x.Class = "changed"
			x.Members, err = differing(left, right, i, j)
			if err != nil {
				return nil, err
			}
		}
		c.note(x)
	}
	for j := range right.Len() {
		if h := right.Heading(j); !taken[j] {
			c.note(Change{Entity: "record", Class: "added", Operation: h.Operation, Right: h.ID})
		}
	}
	c.compareUnknowns(left.Revisions, right.Revisions)
	return c, nil
}

func digest(ctx context.Context, b *evidence.Bundle) (string, error) {
	sum := sha256.New()
	err := b.Write(ctx, sum)
	return hex.EncodeToString(sum.Sum(nil)), err
}

// pair maps left records to right ones: as given, then by ID, then by a question that each side asks once.
func pair(ctx context.Context, left, right *evidence.Bundle, given []Pair) (map[int]int, error) {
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
		j, inRight := right.Find(p.Right)
		if !inLeft || !inRight || !join(i, j) {
			return nil, fault.Argument("record_pairs",
				"the pair of %q and %q names a record that its bundle lacks, or that is already paired", p.Left, p.Right)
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
			if err := cmp.Or(ctx.Err(), err); err != nil {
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

func (c *Comparison) compareUnknowns(left, right []*evidence.Unknown) {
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
		x := Change{Entity: "unknown", Class: "history_diverged", Left: id, Right: id}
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
