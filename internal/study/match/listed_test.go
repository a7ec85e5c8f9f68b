package match

import (
	"fmt"
	"slices"
	"testing"

	"rea/internal/study/dossier"
)

func TestListedFunctionsAreGroupedWithoutGuessing(t *testing.T) {
	withBytes := func(name, hex string) *Listed {
		f := &Listed{Name: name, Body: []dossier.InclusiveRange{{Start: 0x11, End: 0x11}}}
		f.Fingerprint([]Reading{{Address: 0x10, Hex: name[:1] + "0" + hex}})
		return f
	}
	left := []*Listed{
		{Name: "main", HasSymbol: true}, withBytes("a", "c3"), withBytes("b", "90"), withBytes("c", "90"), {Name: "sub_1"},
	}
	right := []*Listed{
		{Name: "main", HasSymbol: true}, withBytes("d", "c3"), withBytes("e", "90"), {Name: "added", HasSymbol: true},
	}
	var got []string
	for _, g := range Lists(left, right) {
		text := g.State
		for _, f := range slices.Concat(g.Left, g.Right) {
			text += " " + f.Name
		}
		got = append(got, text)
	}
	want := []string{"matched main main", "matched a d", "unresolved b c e", "unresolved sub_1", "only_right added"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestMembersArePairedThroughARename(t *testing.T) {
	method := func(name, body string, size int) *Member {
		return &Member{Type: "T", Name: name, Content: body, Size: size}
	}
	left := []*Member{method("Same", "a", 9), method("Edited", "b", 9), method("Old", "c", 9), method("Tiny", "ret", 1)}
	right := []*Member{method("Same", "a", 9), method("Edited", "B", 9), method("New", "c", 9), method("Small", "ret", 1)}
	tally := NewMemberTally()
	var got []string
	for _, c := range tally.Pair(left, right, "body") {
		got = append(got, fmt.Sprint(c.Status, c.Dimensions))
	}
	want := []string{"changed[body]", "changed[name]", "removed[]", "added[]"}
	if !slices.Equal(got, want) || tally.Summary["unchanged"] != 1 {
		t.Errorf("got %q, %v", got, tally.Summary)
	}
}
