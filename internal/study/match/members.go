package match

import (
	"cmp"
	"slices"

	"rea/internal/lang/dotnet"
)

// A Member is one build's form of a .NET method or field.
type Member struct {
	Token       dotnet.Token `json:"token"`
	Type        string       `json:"declaring_type"`
	Name        string       `json:"name"`
	Declaration string       `json:"declaration"`

	// These are compared. Content is a method's normalised body, or a field's constant.
	Signature, Content, Flags string `json:"-"`
	Size                      int    `json:"-"` // of a body, in instructions
	Unread                    bool   `json:"-"` // its body is damaged or was not asked for
	paired                    bool
}

// A MemberChange is a member that is not known to be the same in both builds.
type MemberChange struct {
	Status     string   `json:"status"` // changed, added, removed or unknown
	Basis      string   `json:"match_basis,omitzero"`
	Dimensions []string `json:"dimensions"`
	Left       *Member  `json:"left"`
	Right      *Member  `json:"right"`
}

func (s *Member) identity() string { return dotnet.Unnumbered(s.Type + "::" + s.Name) }

// minRenamed is the fewest instructions that say two methods of different names are one.
const minRenamed = 4

// memberKeys are what members are paired by, most certain first. "" pairs with nothing.
// Only the first may be shared, as by two lambdas.
var memberKeys = []struct {
	basis string
	of    func(*Member) string
}{
	{"identical", func(s *Member) string { return s.identity() + s.Signature + s.Content }},
	{"name-and-signature", func(s *Member) string { return s.identity() + s.Signature }},
	{"signature-and-body", func(s *Member) string {
		if s.Size < minRenamed {
			return ""
		}
		return s.Signature + s.Content
	}},
	{"name", (*Member).identity},
}

// A MemberTally counts members by their status, and pairs by their basis.
type MemberTally struct {
	Summary  map[string]int `json:"summary"`
	Matching map[string]int `json:"matching"`
}

// NewMemberTally returns an empty tally.
func NewMemberTally() MemberTally {
	statuses := map[string]int{"unchanged": 0, "changed": 0, "added": 0, "removed": 0, "unknown": 0}
	return MemberTally{statuses, map[string]int{}}
}

// Pair pairs the members of two builds, counts them, and returns what differs. content is the word for their Content.
func (c MemberTally) Pair(left, right []*Member, content string) (differences []MemberChange) {
	record := func(d MemberChange) {
		c.Summary[d.Status]++
		if d.Status != "unchanged" {
			differences = append(differences, d)
		}
	}
	for i, key := range memberKeys {
		group := func(sides []*Member) map[string][]*Member {
			groups := map[string][]*Member{}
			for _, s := range sides {
				if k := key.of(s); !s.paired && k != "" {
					groups[k] = append(groups[k], s)
				}
			}
			return groups
		}
		before, after := group(left), group(right)
		for _, l := range left {
			k := key.of(l)
			unique := len(after[k]) == 1 && len(before[k]) == 1
			if !l.paired && len(after[k]) > 0 && (i == 0 || unique) {
				r := after[k][0]
				after[k] = after[k][1:]
				l.paired, r.paired = true, true
				c.Matching[key.basis]++
				record(memberChange(l, r, key.basis, content))
			}
		}
	}
	for _, l := range left {
		if !l.paired {
			record(MemberChange{Status: "removed", Left: l})
		}
	}
	for _, r := range right {
		if !r.paired {
			record(MemberChange{Status: "added", Right: r})
		}
	}
	slices.SortStableFunc(differences, func(a, b MemberChange) int {
		return cmp.Compare(cmp.Or(a.Right, a.Left).Type, cmp.Or(b.Right, b.Left).Type)
	})
	return differences
}

func memberChange(l, r *Member, basis, content string) MemberChange {
	d := MemberChange{Status: "unchanged", Basis: basis, Left: l, Right: r}
	note := func(dimension string, differs bool) {
		if differs {
			d.Status, d.Dimensions = "changed", append(d.Dimensions, dimension)
		}
	}
	note("name", l.identity() != r.identity())
	note("signature", l.Signature != r.Signature)
	note("flags", l.Flags != r.Flags)
	note(content, l.Content != r.Content && !l.Unread && !r.Unread)
	if d.Dimensions == nil && (l.Unread || r.Unread) {
		d.Status = "unknown"
	}
	return d
}
