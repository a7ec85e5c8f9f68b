package lifecycle

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rea/internal/base/fault"
	"rea/internal/tool"
)

type discoverInput struct {
	Query  string   `json:"query,omitzero" help:"Words that must all occur in a tool's name or description."`
	Names  []string `json:"names,omitzero" min:"1" max:"20" help:"Exact names, instead of a query."`
	Limit  int      `json:"limit" default:"3" min:"1" max:"20" help:"How many matches of a query to load."`
	Offset int      `json:"offset" default:"0" min:"0" help:"The first match to load."`
}

type discovered struct {
	Name        string       `json:"name"`
	Description string       `json:"description"`
	Input       *tool.Schema `json:"inputSchema"`
}

type discovery struct {
	Tools []discovered `json:"tools"`
	Total int          `json:"total_matches"`
	Next  *int         `json:"next_offset"`
	loads []*tool.Tool
}

// Loads returns the tools that the connection lists once this reply is known to fit.
func (d discovery) Loads() []*tool.Tool { return d.loads }

var _ = tool.Declare(&Tools, tool.Spec[discoverInput, discovery]{
	Info: tool.Info{
		Name: tool.DiscoverTool, Shape: tool.Bare, Hot: true, Trusted: true, Effects: tool.ChangesSession,
		Description: "Find more tools by words or by name, and load them so that they can be called. " +
			"Only the hot-cold profile has it. To find the code behind a feature, load locate_feature.",
	},
	Run: func(_ context.Context, call *tool.Call, in discoverInput) (d discovery, err error) {
		words := strings.Fields(strings.ToLower(in.Query))
		if (len(words) == 0) == (in.Names == nil) {
			return d, fault.Argument("query", "give either query or names")
		}
		if in.Names == nil {
			matches := matching(call.Catalog.Tools, words)
			d.Total = len(matches)
			d.loads, d.Next = tool.Window(matches, in.Offset, in.Limit)
		}
		for _, name := range in.Names {
			t := call.Catalog.Find(name)
			if t == nil {
				return d, fault.Argument("names", "this server has no tool %q", name).
					Try("Search with query; nothing was loaded.")
			}
			if !slices.Contains(d.loads, t) {
				d.loads, d.Total = append(d.loads, t), d.Total+1
			}
		}
		for _, t := range d.loads {
			d.Tools = append(d.Tools, discovered{t.Name, t.Purpose(), t.Input().Schema()})
		}
		return d, nil
	},
})

// matching returns the tools that have every word, those with most of them in their name first.
func matching(tools []*tool.Tool, words []string) []*tool.Tool {
	count := func(text string) (n int) {
		for _, word := range words {
			if strings.Contains(text, word) {
				n++
			}
		}
		return n
	}
	matches := slices.DeleteFunc(slices.Clone(tools), func(t *tool.Tool) bool {
		return t.Name == tool.DiscoverTool || count(t.Name+" "+strings.ToLower(t.Description)) < len(words)
	})
	slices.SortStableFunc(matches, func(a, b *tool.Tool) int { return cmp.Compare(count(b.Name), count(a.Name)) })
	return matches
}
