package diagram

import (
	"cmp"
	"sort"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/analysis"
	"rea/internal/base/fault"
)

// A Reader finds the graph in a record.
type Reader func(record jsontext.Value) (*Graph, error)

// ReaderOf returns the reader for a tool's records, or nil if they hold no graph.
func ReaderOf(tool string) Reader {
	switch tool {
	case "analyze_function":
		return read[controlFlow]
	case "get_call_graph":
		return read[callGraph]
	case "trace_call_path":
		return read[callPath]
	case "build_call_path":
		return read[callChains]
	case "trace_native_values":
		return read[valueFlow]
	case "analyze_javascript_application", "trace_application_feature", "decode_interface_builder", "trace_native_ui_action":
		return read[application]
	}
	if strings.HasSuffix(tool, "_application_graph") {
		return read[application]
	}
	return nil
}

// A result adds itself to a graph. backward says that its tool walked from callees to callers.
type result interface{ draw(g *Graph, backward bool) }

func read[R result](data jsontext.Value) (*Graph, error) {
	var record struct {
		Parameters struct {
			Direction string `json:"direction"`
		} `json:"parameters"`
		Result R `json:"normalized_result"`
	}
	if err := json.Unmarshal(data, &record); err != nil {
		return nil, err
	}
	g := &Graph{}
	if record.Result.draw(g, record.Parameters.Direction == "backward"); len(g.Nodes) == 0 {
		return nil, fault.Argument("format", "this reply holds no graph").Try("Leave out --format to see what was found.")
	}
	return g, nil
}

type function struct {
	Address string `json:"address"`
	Name    string `json:"name"`
}

// call links two functions, of which the first was reached first, so that the arrow leads from the caller.
func (g *Graph) call(near, far string, backward bool) {
	if backward {
		near, far = far, near
	}
	g.link(near, far, "")
}

type controlFlow struct {
	Assembly []string `json:"assembly"`
	Blocks   []struct {
		Start      analysis.Address   `json:"start"`
		End        analysis.Address   `json:"end"`
		Successors []analysis.Address `json:"successors"`
	} `json:"basic_blocks"`
}

func (f controlFlow) draw(g *Graph, _ bool) {
	g.Listing = true
	from := func(start analysis.Address) int {
		return sort.Search(len(f.Assembly), func(i int) bool {
			digits, _, _ := strings.Cut(f.Assembly[i], ": ")
			at, _ := analysis.ParseAddress(digits)
			return at >= start
		})
	}
	for _, b := range f.Blocks {
		lines := []string{b.Start.String()}
		for i, end := from(b.Start), from(b.End); i < end; i++ {
			_, text, _ := strings.Cut(f.Assembly[i], ": ")
			lines = append(lines, text)
		}
		g.add(b.Start.String(), lines...)
	}
	for _, b := range f.Blocks {
		branches := len(b.Successors) == 2 && (b.Successors[0] == b.End) != (b.Successors[1] == b.End)
		for _, next := range b.Successors {
			label := ""
			if branches && next != b.End {
				label = "taken"
			}
			g.link(b.Start.String(), next.String(), label)
		}
	}
}

type callGraph struct {
	Levels map[string][]struct {
		function
		Calls []string `json:"calls"`
	} `json:"graph"`
}

func (c callGraph) draw(g *Graph, backward bool) {
	for depth := range len(c.Levels) {
		for _, f := range c.Levels[strconv.Itoa(depth)] {
			g.add(f.Address, f.Name)
		}
	}
	for depth := range len(c.Levels) {
		for _, f := range c.Levels[strconv.Itoa(depth)] {
			for _, next := range f.Calls {
				g.call(f.Address, next, backward)
			}
		}
	}
}

type callPath struct {
	Nodes []function `json:"nodes"`
	Edges []struct {
		Source string `json:"source_address"`
		Target string `json:"target_address"`
	} `json:"edges"`
}

func (c callPath) draw(g *Graph, backward bool) {
	for _, f := range c.Nodes {
		g.add(f.Address, f.Name)
	}
	for _, e := range c.Edges {
		g.call(e.Source, e.Target, backward)
	}
}

type callChains struct {
	Paths []struct {
		Nodes []function `json:"nodes"`
	} `json:"paths"`
}

func (c callChains) draw(g *Graph, _ bool) {
	drawn := map[[2]function]bool{}
	for _, path := range c.Paths {
		for i, f := range path.Nodes {
			if g.add(f.Address, f.Name); i > 0 && !drawn[[2]function{path.Nodes[i-1], f}] {
				drawn[[2]function{path.Nodes[i-1], f}] = true
				g.link(path.Nodes[i-1].Address, f.Address, "")
			}
		}
	}
}

type valueFlow analysis.ValueFlow

func (v valueFlow) draw(g *Graph, _ bool) {
	for _, n := range v.Nodes {
		g.add(strconv.Itoa(n.ID), n.Description, n.Procedure+" at "+n.Address.String())
	}
	for _, e := range v.Edges {
		g.link(strconv.Itoa(e.From), strconv.Itoa(e.To), cmp.Or(strings.Join(e.Operations, ", "), e.Kind))
	}
}

// An application is the graph that every platform fills, or a result that holds one.
type application struct {
	Inner *application `json:"graph"`
	Nodes []struct {
		ID    string `json:"node_id"`
		Kind  string `json:"kind"`
		Label string `json:"label"`
	} `json:"nodes"`
	Edges []struct {
		From     string `json:"source_node_id"`
		To       string `json:"target_node_id"`
		Relation string `json:"relation"`
	} `json:"edges"`
}

func (a application) draw(g *Graph, _ bool) {
	a = *cmp.Or(a.Inner, &a)
	for _, n := range a.Nodes {
		g.add(n.ID, n.Label, n.Kind)
	}
	for _, e := range a.Edges {
		g.link(e.From, e.To, e.Relation)
	}
}
