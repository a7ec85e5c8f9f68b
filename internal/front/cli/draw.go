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
		if diagram.ReaderOf(t.Name) == nil {
			continue
		} else if command == kebab(t.Name) || slices.Contains(t.Command.Short, command) {
			return nil
		}
		able = append(able, commandName(t))
	}
	return fault.Argument("format", "%s gives no graph to print as %s", command, a.drawing).Try("These do: %s.", strings.Join(able, ", "))
}

// draw prints the graph in a result. Limitations go to standard error, as with text.
func (a *App) draw(t *tool.Tool, outcome *tool.Outcome) error {
	record, err := outcome.JSON()
	if err != nil {
		return err
	}
	graph, err := diagram.ReaderOf(t.Name)(record)
	if err != nil {
		return err
	}
	notes := a.printer(a.Err)
	for _, limitation := range outcome.Limitations() {
		notes.Line(term.Dim, "note: %s", limitation)
	}
	return cmp.Or(write(a.Out, graph.Print(a.drawing)), write(a.Err, notes.Bytes()))
}
