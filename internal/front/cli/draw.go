package cli

import (
	"cmp"
	"slices"
	"strings"

	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/front/cli/diagram"
	"rea/internal/tool"
)

// checkDrawing refuses a graph format for a command that gives no graph, before the command does anything.
func (a *App) checkDrawing(command string) error {
	if a.drawing == "" {
		return nil
	}
	var able []string
	for _, t := range a.Dispatcher.Catalog.Tools {
		if !t.Draws() {
			continue
		} else if command == kebab(t.Name) || slices.Contains(t.Command.Short, command) {
			return nil
		}
		able = append(able, commandName(t))
	}
	return fault.Argument("format", "%s gives no graph to print as %s", command, a.drawing).
		Try("These do: %s.", strings.Join(able, ", "))
}

// draw prints the graph in a result. Limitations go to standard error, as with text.
func (a *App) draw(outcome *tool.Outcome) error {
	graph, err := outcome.Graph()
	if err != nil {
		return err
	}
	if len(graph.Nodes) == 0 {
		return fault.Argument("format", "this reply holds no graph").Try("Leave out --format to see what was found.")
	}
	notes := a.printer(a.Err)
	for _, limitation := range outcome.Limitations() {
		notes.Line(term.Dim, "note: %s", limitation)
	}
	return cmp.Or(write(a.Out, diagram.Print(graph, a.drawing)), write(a.Err, notes.Bytes()))
}
