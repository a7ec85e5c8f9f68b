package dossier

import (
	"cmp"
	"fmt"
	"slices"

	"rea/internal/analysis"
	"rea/internal/base/textdiff"
)

// A facet is one side of a dimension.
type facet struct {
	items []string
	// vague counts the items whose identity cannot be established across builds.
	vague    int
	observed bool
}

func (f *facet) add(format string, args ...any) {
	f.items = append(f.items, fmt.Sprintf(format, args...))
}

// link adds a tie between places, which is vague if one of them has no name.
func (f *facet) link(kind string, ends ...string) {
	if slices.Contains(ends, "") {
		f.vague++
	} else {
		f.add("%s %q", kind, ends)
	}
}

// dimensions are the respects in which two dossiers are compared.
var dimensions = []struct {
	name string
	// of lists a dossier's items. Within one image things are known by address, and otherwise by name.
	of func(d *Recorded, sameImage bool) facet
	// needs names the facets of a dossier that must have been looked at.
	needs   []string
	ordered bool
}{
	{"identity", (*Recorded).identity, nil, false},
	{"pseudocode", (*Recorded).pseudocode, []string{"pseudocode"}, true},
	{"assembly", (*Recorded).assembly, []string{"assembly"}, true},
	{"comments", (*Recorded).comments, []string{"comments"}, false},
	{"calls", (*Recorded).neighbours, []string{"callers", "callees"}, false},
	{"references", (*Recorded).edges, []string{"references"}, false},
	{"strings_names", (*Recorded).texts, []string{"strings_names"}, false},
	{"cfg", (*Recorded).controlFlow, []string{"cfg"}, true},
}

// place spells an address, which may lie in a function, so that the other dossier would spell it alike. It is "" if it cannot.
func (d *Recorded) place(at analysis.Address, in *Procedure, sameImage bool) string {
	switch {
	case sameImage:
		return at.String()
	case in != nil && in.Address == d.Procedure.Address:
		return "self+" + (at - in.Address).String()
	case in != nil && HasOwnName(in.Name, in.Address):
		return in.Name + "+" + (at - in.Address).String()
	}
	for _, n := range d.Names {
		if n.Address == at && HasOwnName(n.Value, at) {
			return n.Value
		}
	}
	for _, s := range d.Strings {
		if s.Address == at && HasOwnName(s.Value, at) {
			return s.Value
		}
	}
	return ""
}

func (d *Recorded) identity(sameImage bool) facet {
	p := d.Procedure
	if !sameImage && !HasOwnName(p.Name, p.Address) {
		return facet{vague: 1}
	}
	return facet{items: []string{cmp.Or(p.Name, p.Address.String())}}
}

func (d *Recorded) pseudocode(bool) facet { return facet{items: textdiff.Lines(d.Pseudocode)} }

func (d *Recorded) assembly(bool) facet { return facet{items: d.Assembly} }

func (d *Recorded) comments(bool) (f facet) {
	for _, c := range d.Comments {
		f.add("%s %s %s", c.Address-d.Procedure.Address, c.Kind, c.Text)
	}
	return f
}

func (d *Recorded) neighbours(sameImage bool) (f facet) {
	for _, p := range d.Callers {
		f.link("caller", d.place(p.Address, p, sameImage))
	}
	for _, p := range d.Callees {
		f.link("callee", d.place(p.Address, p, sameImage))
	}
	return f
}

func (d *Recorded) edges(sameImage bool) (f facet) {
	for _, e := range slices.Concat(d.Incoming, d.Outgoing) {
		source, target := d.place(e.Source, e.SourceProcedure, sameImage), d.place(e.Target, e.TargetProcedure, sameImage)
		f.link(string(e.Kind.Type), source, target)
	}
	return f
}

func (d *Recorded) texts(sameImage bool) (f facet) {
	for _, s := range d.Strings {
		f.add("string %s", s.Value)
	}
	for _, n := range d.Names {
		f.link("name", d.place(n.Address, nil, sameImage))
	}
	return f
}

// controlFlow gives each block's size, and its successors by their order.
func (d *Recorded) controlFlow(bool) (f facet) {
	numbers := map[analysis.Address]int{}
	for i, b := range d.Blocks {
		numbers[b.Start] = i + 1
	}
	for _, b := range d.Blocks {
		var successors []int
		for _, to := range b.Successors {
			successors = append(successors, numbers[to])
		}
		f.add("%d %v", uint64(b.End-b.Start), successors)
	}
	return f
}

// judge calls two facets changed only if no reading of their vague items could make them equal.
func judge(a, b facet) string {
	switch {
	case !a.observed || !b.observed:
		return unknown
	case a.vague+b.vague == 0 && slices.Equal(a.items, b.items):
		return Unchanged
	case a.vague+b.vague == 0 || len(a.items)+a.vague != len(b.items)+b.vague:
		return Changed
	}
	if onlyLeft, _ := textdiff.Count(textdiff.Edits(a.items, b.items)); onlyLeft > b.vague {
		return Changed
	}
	return unknown
}
