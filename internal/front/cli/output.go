package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/base/memory"
	"rea/internal/base/term"
	"rea/internal/front/cli/diagram"
	"rea/internal/front/cli/format"
	"rea/internal/tool"
)

// output says how to print, as the flags chose.
type output struct {
	json           bool
	format, filter string // the format is "" for text
	drawing        string // mermaid or dot, which leave errors as text
	colour         string
	paths          format.Filter
}

func (o *output) check() (err error) {
	chosen := o.format
	if slices.Contains(diagram.Formats, chosen) && !o.json && o.filter == "" {
		o.drawing, chosen = chosen, ""
	} else if slices.Contains(diagram.Formats, chosen) {
		o.format = ""
		return fault.Argument("format", "--format %s goes with neither --json nor --filter-output", chosen).Try("Leave one of them out.")
	}
	if o.format = ""; chosen != "" && chosen != "text" && !slices.Contains(format.Names, chosen) {
		return fault.Argument("format", "there is no format %q", chosen).Try("Choose one of: text, %s; or for a graph, mermaid or dot.", strings.Join(format.Names, ", "))
	}
	if chosen == "" && (o.json || o.filter != "") {
		chosen = "json"
	}
	switch {
	case o.json && chosen != "json", o.filter != "" && chosen == "text":
		return fault.Argument("format", "--format %s goes with neither --json nor, for text, --filter-output", chosen).Try("Leave one of them out.")
	case !slices.Contains([]string{"auto", "always", "never"}, o.colour):
		return fault.Argument("color", "--color is %q", o.colour).Try("Choose auto, always or never.")
	case chosen != "text":
		o.format = chosen
	}
	o.paths, err = format.ParseFilter(o.filter)
	return err
}

// formatIn finds the format in arguments that could not be parsed, so that the complaint is in it too.
func formatIn(args []string) string {
	line := " " + strings.Join(args, " ") + " "
	for _, name := range format.Names {
		if strings.Contains(line, " --format "+name+" ") || strings.Contains(line, " --format="+name+" ") || name == "json" && slices.Contains(args, "--json") {
			return name
		}
	}
	return ""
}

func (a *App) printer(w io.Writer) *term.Printer {
	auto := isTerminal(w) && os.Getenv("NO_COLOR") == ""
	return &term.Printer{Colour: a.colour == "always" || a.colour == "auto" && auto, Command: a.commandLine}
}

func isDevice(stream any) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

func isTerminal(w io.Writer) bool { return isDevice(w) && os.Getenv("TERM") != "dumb" }

// show prints a result as text. Limitations go to standard error, so that the output can be piped.
func (a *App) show(outcome *tool.Outcome) error {
	out, notes := a.printer(a.Out), a.printer(a.Err)
	if raw, ok := outcome.Result.(tool.Raw); ok && !isDevice(a.Out) {
		if err := write(a.Out, raw.Bytes()); err != nil {
			return err
		}
	} else if err := outcome.Text(out); err != nil {
		return err
	}
	for _, limitation := range outcome.Limitations() {
		notes.Line(term.Dim, "note: %s", limitation)
	}
	return cmp.Or(write(a.Out, out.Bytes()), write(a.Err, notes.Bytes()))
}

// print prints a result of the command line's own, through text if no format was chosen.
func (a *App) print(result any, text func(*term.Printer)) error {
	if a.format == "" {
		p := a.printer(a.Out)
		text(p)
		return write(a.Out, p.Bytes())
	}
	data, err := json.Marshal(result, jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
	if err != nil {
		return err
	}
	return a.emit(data, a.paths)
}

// emit prints JSON in the chosen format.
func (a *App) emit(data jsontext.Value, paths format.Filter) (err error) {
	defer fault.Recover(&err)
	if a.format == "yaml" && paths == nil {
		const nodeBytes = 1500 // the library keeps a tree, and then every event of its output
		memory.NeedForJSON("the result as YAML", data, nodeBytes)
	}
	if a.format != "json" || paths != nil {
		root, err := term.ParseJSON(data)
		if err == nil {
			root, err = paths.Apply(root)
		}
		if err == nil {
			data, err = format.Render(a.format, root, a.filter)
		}
		if err != nil {
			return err
		} else if a.format != "json" {
			return write(a.Out, data)
		}
	}
	if data = bytes.TrimSpace(data); isTerminal(a.Out) {
		data = data.Clone()
		if err := data.Indent(jsontext.WithIndent("  ")); err != nil {
			return err
		}
	}
	return cmp.Or(write(a.Out, term.EscapeJSON(data)), write(a.Out, []byte{'\n'}))
}

func write(w io.Writer, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	_, err := w.Write(data)
	return err
}

// report prints a failure: in the chosen format on standard output, or for a person on standard error.
func (a *App) report(failure *fault.Error) {
	if data, err := json.Marshal(failure, jsontext.AllowInvalidUTF8(true)); err == nil && a.format != "" {
		if a.format == "jsonl" {
			err = write(a.Out, fmt.Appendf(nil, `{"$rea":"jsonl/v1","type":"error","ok":false,"result":%s}`+"\n", term.EscapeJSON(data)))
		} else {
			err = a.emit(data, nil)
		}
		if err == nil {
			return
		}
	}
	p := a.printer(a.Err)
	p.Span(term.Red, "error: ")
	p.Line(term.Plain, "%s", failure.Message)
	p.Line(term.Plain, "%s", a.inCommands(failure.Remediation.Action))
	for _, choice := range failure.Details.Choices {
		p.Line(term.Plain, "  %s", choice)
	}
	_ = write(a.Err, p.Bytes()) // there is nowhere left to report to
}
