package managed

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/lang/dotnet"
	"rea/internal/session"
	"rea/internal/tool"
	"rea/internal/tool/cite"
)

// A side is one build's form of a member.
type side struct {
	Token       dotnet.Token `json:"token"`
	Type        string       `json:"declaring_type"`
	Name        string       `json:"name"`
	Declaration string       `json:"declaration"`

	signature, content, flags string
	size                      int
	unread, paired            bool
}

type difference struct {
	Status     string   `json:"status"` // changed, added, removed or unknown
	Basis      string   `json:"match_basis,omitzero"`
	Dimensions []string `json:"dimensions"`
	Left       *side    `json:"left"`
	Right      *side    `json:"right"`
}

type comparison struct {
	ID        string         `json:"comparison_id"`
	Algorithm string         `json:"algorithm"`
	Left      source         `json:"left"`
	Right     source         `json:"right"`
	Summary   map[string]int `json:"summary"`
	Matching  map[string]int `json:"matching"`
	Methods   []difference   `json:"methods"`
	Fields    []difference   `json:"fields"`
	Coverage  coverage       `json:"coverage"`
}

var _ = tool.Declare(&Tools, tool.Spec[cite.PairInput, *comparison]{
	Info: tool.Info{
		Name: "compare_managed_members", Family: tool.Managed, Confidence: evidence.Inferred, Command: tool.Command{Operands: []string{"left_path", "right_path"}},
		Description: "Say which methods and fields were added, removed, changed or renamed between two builds of an assembly, however their tokens moved. " +
			"Give two inspect_managed_members records, or two paths.",
		Parts: tool.Pages("page", "methods", "fields"),
	},
	Run:  compare,
	Text: printComparison,
})

func compare(ctx context.Context, call *tool.Call, in cite.PairInput) (*comparison, error) {
	ids := map[*members]string{}
	left, right, err := cite.Pair(call, in, func(argument string, value jsontext.Value) (*members, error) {
		m, id, err := given[members](ctx, call, argument, value, membersTool)
		ids[m] = id
		return m, err
	}, func(path string) (*members, error) {
		file, err := session.ReadFile(path)
		if err != nil {
			return nil, err
		}
		a, err := read(file)
		if err != nil {
			return nil, err
		}
		return listMembers(file, a, nil, true).fill(call), ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	c := &comparison{
		Algorithm: "names-then-normalized-il", Left: source{ids[left], left.Artifact.SHA256}, Right: source{ids[right], right.Artifact.SHA256},
		Summary: map[string]int{"unchanged": 0, "changed": 0, "added": 0, "removed": 0, "unknown": 0}, Matching: map[string]int{},
		Coverage: coverage{"complete", slices.Concat(left.Coverage.Issues, right.Coverage.Issues)},
	}
	if len(c.Coverage.Issues) > 0 || fmt.Sprint(left.Selection) != fmt.Sprint(right.Selection) {
		c.Coverage.State = "partial"
		call.Limit("An assembly is damaged, or the records select different types, so what one seems to lack may only be unread.")
	}
	c.Methods, c.Fields = c.pair(methodSides(left), methodSides(right), "body"), c.pair(fieldSides(left), fieldSides(right), "constant")
	c.ID, err = derive(call, "mmc_", c)
	return c, err
}

func sideOf(r memberRow) *side {
	s := &side{Token: r.Token, Type: r.Type, Name: r.Name, Declaration: r.Declaration, flags: fmt.Sprint(r.Flags)}
	if r.Signature != nil {
		s.signature = r.Signature.SHA256
	}
	return s
}

func methodSides(m *members) (all []*side) {
	for _, r := range m.Methods {
		s := sideOf(r.memberRow)
		s.flags += fmt.Sprint(" ", r.ImplFlags)
		if s.unread = r.Body == nil || r.Body.Status == "malformed"; !s.unread && r.Body.Normalized != nil {
			s.content, s.size = *r.Body.Normalized, r.Body.Count
		}
		all = append(all, s)
	}
	return all
}

func fieldSides(m *members) (all []*side) {
	for _, r := range m.Fields {
		s := sideOf(r.memberRow)
		if r.Constant != nil {
			s.content = *r.Constant
		}
		all = append(all, s)
	}
	return all
}

func (s *side) identity() string { return dotnet.Unnumbered(s.Type + "::" + s.Name) }

// minRenamed is the fewest instructions that say two methods of different names are one.
const minRenamed = 4

// The keys that members are paired by, most certain first. "" pairs with nothing. Only the first may be shared, as by two lambdas.
var keys = []struct {
	basis string
	of    func(*side) string
}{
	{"identical", func(s *side) string { return s.identity() + s.signature + s.content }},
	{"name-and-signature", func(s *side) string { return s.identity() + s.signature }},
	{"signature-and-body", func(s *side) string {
		if s.size < minRenamed {
			return ""
		}
		return s.signature + s.content
	}},
	{"name", (*side).identity},
}

func (c *comparison) pair(left, right []*side, content string) (differences []difference) {
	record := func(d difference) {
		if c.Summary[d.Status]++; d.Status != "unchanged" {
			differences = append(differences, d)
		}
	}
	for i, key := range keys {
		group := func(sides []*side) map[string][]*side {
			groups := map[string][]*side{}
			for _, s := range sides {
				if k := key.of(s); !s.paired && k != "" {
					groups[k] = append(groups[k], s)
				}
			}
			return groups
		}
		before, after := group(left), group(right)
		for _, l := range left {
			if k := key.of(l); !l.paired && len(after[k]) > 0 && (i == 0 || len(after[k]) == 1 && len(before[k]) == 1) {
				r := after[k][0]
				after[k], l.paired, r.paired = after[k][1:], true, true
				c.Matching[key.basis]++
				record(differ(l, r, key.basis, content))
			}
		}
	}
	for _, l := range left {
		if !l.paired {
			record(difference{Status: "removed", Left: l})
		}
	}
	for _, r := range right {
		if !r.paired {
			record(difference{Status: "added", Right: r})
		}
	}
	slices.SortStableFunc(differences, func(a, b difference) int {
		return cmp.Compare(cmp.Or(a.Right, a.Left).Type, cmp.Or(b.Right, b.Left).Type)
	})
	return differences
}

func differ(l, r *side, basis, content string) difference {
	d := difference{Status: "unchanged", Basis: basis, Left: l, Right: r}
	note := func(dimension string, differs bool) {
		if differs {
			d.Status, d.Dimensions = "changed", append(d.Dimensions, dimension)
		}
	}
	note("name", l.identity() != r.identity())
	note("signature", l.signature != r.signature)
	note("flags", l.flags != r.flags)
	note(content, l.content != r.content && !l.unread && !r.unread)
	if d.Dimensions == nil && (l.unread || r.unread) {
		d.Status = "unknown"
	}
	return d
}

func printComparison(p *term.Printer, c *comparison) {
	var rows [][]string
	for _, d := range slices.Concat(c.Methods, c.Fields) {
		s, detail := cmp.Or(d.Right, d.Left), strings.Join(d.Dimensions, ", ")
		if slices.Contains(d.Dimensions, "name") {
			detail += "; was " + d.Left.Type + "." + d.Left.Name
		}
		rows = append(rows, []string{d.Status, s.Type + ": " + s.Declaration, detail})
	}
	p.Table("", rows)
	p.Line(term.Dim, "%d changed, %d added, %d removed, %d unchanged, %d unknown.", c.Summary["changed"], c.Summary["added"], c.Summary["removed"], c.Summary["unchanged"], c.Summary["unknown"])
}
