package nibs

import (
	"context"
	"slices"
	"testing"

	"rea/internal/analysis"
	"rea/internal/format/image"
)

// In madeUp, the method at 0x10 calls write and sends the selector whose name is at 0x200.
type madeUp struct{ analysis.Program }

func (madeUp) Uses(_ context.Context, target analysis.Range) ([]analysis.Use, error) {
	return map[analysis.Address][]analysis.Use{0x200: {{Procedure: analysis.Procedure{Entry: 0x10}}}}[target.Start], nil
}

func (madeUp) Callees(_ context.Context, entry analysis.Address) ([]analysis.Procedure, error) {
	return map[analysis.Address][]analysis.Procedure{0x10: {{Entry: 0x30, Name: "write"}}}[entry], nil
}

func TestAnActionLeadsThroughCallsAndMessages(t *testing.T) {
	app := App{Program: new(analysis.Bind(madeUp{})), Image: &image.Image{},
		Classes: []image.ObjCClass{{Methods: []image.ObjCMethod{
			{Name: "-[Doc save:]", Selector: "save:", SelectorAt: 0x100, Code: 0x10},
			{Name: "-[Doc flush]", Selector: "flush", SelectorAt: 0x200, Code: 0x20},
		}}}}
	q := Query{Action: "save:", MaxDepth: 8, MaxNodes: 10, MaxEdges: 10}
	g, err := Trace(t.Context(), app, q)
	if err != nil {
		t.Fatal(err)
	}
	labels := map[string]string{}
	for _, n := range g.Nodes {
		labels[n.ID] = n.Label
	}
	var got []string
	for _, e := range g.Edges {
		got = append(got, e.Relation+" "+labels[e.To])
	}
	slices.Sort(got)
	if !slices.Equal(got, []string{"calls write", "implemented-by -[Doc save:]", "may-send -[Doc flush]"}) {
		t.Errorf("got %q", got)
	}
	q.Action = "quit:"
	if _, err := Trace(t.Context(), app, q); err == nil {
		t.Error("an action that nothing has was traced")
	}
}
