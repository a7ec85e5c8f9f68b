package dossier

import (
	"fmt"
	"testing"

	"rea/internal/analysis"
	"rea/internal/evidence"
)

// recorded is the dossier of a function at an entry, all of whose calls are known.
func recorded(entry analysis.Address, callees ...*Procedure) *Recorded {
	d := &Recorded{Record: &evidence.Record{ID: entry.String()}}
	d.Record.Coverage = &evidence.Coverage{Discovery: &evidence.Discovery{Callees: &evidence.Extent{Status: "complete"}}}
	d.Procedure.Address, d.Callees = entry, callees
	d.Facets = map[string]Availability{"callers": {Available: true}, "callees": {Available: true}}
	return d
}

func TestCallsAreComparedByNameAcrossBuilds(t *testing.T) {
	open, read, unnamed := &Procedure{Address: 0x50, Name: "open"}, &Procedure{Address: 0x60, Name: "read"}, &Procedure{Address: 0x70, Name: "sub_70"}
	for _, c := range []struct {
		name        string
		left, right []*Procedure
		want        string
	}{
		{"a callee that moved", []*Procedure{open}, []*Procedure{{Address: 0x90, Name: "open"}}, Unchanged},
		{"another callee", []*Procedure{open}, []*Procedure{read}, Changed},
		{"one that may be the same", []*Procedure{open}, []*Procedure{unnamed}, unknown},
		{"one more, whatever it is", []*Procedure{open}, []*Procedure{open, unnamed}, Changed},
	} {
		for _, d := range Compare(recorded(1, c.left...), recorded(2, c.right...), nil).Dimensions {
			if d.Dimension == "calls" && d.Status != c.want || d.Dimension == "assembly" && d.Status != unknown {
				t.Errorf("%s: %s is %s", c.name, d.Dimension, d.Status)
			}
		}
	}
}

func TestPathsAreFoundAmongDossiers(t *testing.T) {
	at := func(entry analysis.Address) *Procedure { return &Procedure{Address: entry} }
	one, two, three, four := recorded(1, at(2), at(3)), recorded(2, at(4)), recorded(3, at(4)), recorded(4)
	for _, c := range []struct {
		given []*Recorded
		goal  analysis.Address
		want  string
	}{
		{[]*Recorded{one, two, three}, 4, "found [0x1 0x2] [0x1 0x3]"},
		{[]*Recorded{one, two, three, four}, 5, "not_found"},
		{[]*Recorded{one, two, three}, 5, "unknown"},
	} {
		found := NewCallGraph(c.given).Search(1, c.goal)
		got := found.Status
		for _, path := range found.Paths {
			got += fmt.Sprint(" ", path.Links)
		}
		if got != c.want {
			t.Errorf("to %s among %d: %s, want %s", c.goal, len(c.given), got, c.want)
		}
	}
}

func TestARecordWithANullCalleeIsRefused(t *testing.T) {
	if _, err := FromRecord(&evidence.Record{}, Dossier{Callees: []*Procedure{nil}}); err == nil {
		t.Error("it was taken")
	}
}
