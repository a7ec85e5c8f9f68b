package match

import (
	"encoding/hex"
	"maps"
	"slices"

	"rea/internal/analysis"
	"rea/internal/evidence"
	"rea/internal/study/dossier"
)

// A Listed function is known only from records, which may give its symbol, its bytes or its shape.
type Listed struct {
	ID          string           `json:"function_id"`
	Inventory   string           `json:"inventory_evidence_id"`
	Index       int              `json:"source_index"`
	Address     analysis.Address `json:"address"`
	Name        string           `json:"name"`
	BodySHA256  *string          `json:"body_sha256"`
	BodyBytes   *int             `json:"body_bytes"`
	Structure   *string          `json:"structural_candidate_sha256"`
	Dossier     *string          `json:"dossier_evidence_id"`
	Links       []string         `json:"evidence_links"`
	Limitations []string         `json:"limitations"`
	// HasSymbol says that the file itself gives it its name.
	HasSymbol bool                     `json:"-"`
	Body      []dossier.InclusiveRange `json:"-"`
}

// A Reading is bytes that a record holds.
type Reading struct {
	Address analysis.Address `json:"address"`
	Hex     string           `json:"bytes_hex"`
	Record  string           `json:"-"`
}

// Fingerprint hashes a function's body, if each of its ranges lies within one reading.
func (f *Listed) Fingerprint(readings []Reading) {
	var code []byte
	var links []string
	for _, r := range f.Body {
		i := slices.IndexFunc(readings, func(read Reading) bool {
			return read.Address <= r.Start && r.Start <= r.End && uint64(r.End-read.Address) < uint64(len(read.Hex)/2)
		})
		if i < 0 {
			f.Limitations = []string{"No read_bytes record covers all of its body."}
			return
		}
		read := readings[i]
		part, _ := hex.DecodeString(read.Hex[2*(r.Start-read.Address) : 2*(r.End+1-read.Address)])
		code, links = append(code, part...), append(links, read.Record)
	}
	if len(code) > 0 {
		f.BodySHA256, f.BodyBytes = new(evidence.SHA256(code)), new(len(code))
		f.Links = append(f.Links, slices.Compact(links)...)
	}
}

// The states of a Group.
const (
	Matched    = "matched"
	OnlyLeft   = "only_left"
	OnlyRight  = "only_right"
	Unresolved = "unresolved"
)

// A Group is a pair of listed functions, some that cannot be told apart, or one that has no partner.
type Group struct {
	State  string    `json:"state"`
	Basis  *string   `json:"basis"` // of a pair
	Left   []*Listed `json:"left"`
	Right  []*Listed `json:"right"`
	Reason string    `json:"reason"`
}

// listedRules take functions out of both lists in turn. One with a basis pairs those whose key is
// unique on both sides. One without sets aside, as unresolved, all that share a key.
var listedRules = []struct {
	key           func(*Listed) *string
	basis, reason string
}{
	{listedSymbol, "exact-symbol", "Both builds give this name to one function."},
	{listedBytes, "identical-bytes", "No other function has these bytes."},
	{listedSymbol, "", "Several functions share the name."},
	{listedBytes, "", "Several functions share the bytes."},
	{listedShape, "", "They have the same instructions and blocks, operands aside, which does not make them one function."},
}

func listedBytes(f *Listed) *string { return f.BodySHA256 }
func listedShape(f *Listed) *string { return f.Structure }

func listedSymbol(f *Listed) *string {
	if f.HasSymbol {
		return &f.Name
	}
	return nil
}

// Lists puts each function of two lists in one group. Unlike Builds, it never guesses.
func Lists(left, right []*Listed) (groups []Group) {
	left, right = slices.Clone(left), slices.Clone(right)
	for _, rule := range listedRules {
		lefts, rights := listedBy(rule.key, left), listedBy(rule.key, right)
		taken := map[string]bool{}
		for _, key := range slices.Sorted(maps.Keys(lefts)) {
			g := Group{State: Unresolved, Left: lefts[key], Right: rights[key], Reason: rule.reason}
			unique := len(g.Left) == 1 && len(g.Right) == 1
			if len(g.Right) == 0 || rule.basis != "" && !unique {
				continue
			}
			if rule.basis != "" {
				g.State, g.Basis = Matched, &rule.basis
			}
			taken[key] = true
			groups = append(groups, g)
		}
		isTaken := func(f *Listed) bool { return rule.key(f) != nil && taken[*rule.key(f)] }
		left, right = slices.DeleteFunc(left, isTaken), slices.DeleteFunc(right, isTaken)
	}
	for _, f := range left {
		groups = append(groups, f.alone(Group{State: OnlyLeft, Left: []*Listed{f}}))
	}
	for _, f := range right {
		groups = append(groups, f.alone(Group{State: OnlyRight, Right: []*Listed{f}}))
	}
	return groups
}

func listedBy(key func(*Listed) *string, functions []*Listed) map[string][]*Listed {
	byKey := map[string][]*Listed{}
	for _, f := range functions {
		if k := key(f); k != nil {
			byKey[*k] = append(byKey[*k], f)
		}
	}
	return byKey
}

// alone gives the group of a function without a partner its reason.
func (f *Listed) alone(g Group) Group {
	g.Reason = "Nothing on the other side has its symbol or its bytes."
	if !f.HasSymbol && f.BodySHA256 == nil {
		g.State, g.Reason = Unresolved, "The records give neither a symbol nor its bytes."
	}
	return g
}
