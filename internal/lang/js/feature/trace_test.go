package feature

import (
	"testing"

	"rea/internal/lang/appgraph"
	"rea/internal/lang/js/app"
)

func TestAChainLeadsThroughItsSeed(t *testing.T) {
	var b appgraph.Builder
	node := func(kind, label string) string {
		return b.Add(appgraph.Node{Kind: kind, Identity: label, Label: label})
	}
	channel := node(app.ChannelKind, "Save-File")
	b.Link(node("sender", "onClick"), "sends", channel, "", appgraph.Derived)
	b.Link(channel, "handled-by", node("handler", "write"), "", appgraph.Derived)
	g := b.Graph("javascript")
	seed := Seed{Kind: "channel", Value: "save-file"}
	middle := app.ChannelKind + " Save-File"
	for direction, want := range map[string]string{
		"both":     "sender onClick -sends-> " + middle + " -handled-by-> handler write",
		"incoming": "sender onClick -sends-> " + middle,
	} {
		trace := Follow(g, seed, seed.Find(g), direction, 10)
		if len(trace.Chains) != 1 || Spell(trace.Chains[0]) != want || trace.Cut {
			t.Errorf("%s: %+v", direction, trace)
		}
	}
	if trace := Follow(g, seed, seed.Find(g), "both", 2); !trace.Cut || trace.Coverage.Status != "partial" {
		t.Errorf("two nodes of three: %+v", trace.Coverage)
	}
	if matches := (Seed{Kind: "route", Value: "save-file"}).Find(g); matches != nil {
		t.Errorf("a route matched %v", matches)
	}
}
