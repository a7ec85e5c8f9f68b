// Package cli gives every tool of a catalog a command.
package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"rea/internal/fault"
	"rea/internal/term"
	"rea/internal/tool"
)

// An App is one run of the command line.
type App struct {
	Dispatcher *tool.Dispatcher
	// Serve runs the MCP server.
	Serve func(ctx context.Context) error

	In       io.Reader
	Out, Err io.Writer

	json   bool
	colour string
	// openedWith are the open flags of this run, which a suggested command must repeat.
	openedWith []string
}

const (
	mainGroup  = "main"
	toolsGroup = "tools"
)

// Run runs the command in args and returns the exit status.
func (a *App) Run(ctx context.Context, args []string) int {
	root := a.root(args)
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	failure, ok := errors.AsType[*fault.Error](err)
	if !ok {
		// Tools return faults, so anything else is the parser's complaint.
		failure = fault.New(fault.InvalidRequest, "%s", strings.Join(strings.Fields(err.Error()), " ")).Try("See '%s --help'.", command.CommandPath())
		a.json = a.json || slices.Contains(args, "--json")
	}
	a.report(failure)
	return 1
}

func (a *App) root(args []string) *cobra.Command {
	root := &cobra.Command{
		Use:   "rea",
		Short: "Find and read the code behind a feature of a compiled program",
		Example: `  rea find /usr/bin/gzip "not in gzip format"
  rea decompile /usr/bin/gzip main`,
		Version:       a.Dispatcher.Catalog.Version,
		SilenceErrors: true, SilenceUsage: true,
	}
	root.SetArgs(args)
	root.SetIn(a.In)
	root.SetOut(a.Out)
	root.SetErr(a.Err)
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print the reply as JSON, as MCP returns it")
	root.PersistentFlags().StringVar(&a.colour, "color", "auto", "auto, always or never")
	root.AddGroup(&cobra.Group{ID: mainGroup, Title: "Main commands:"}, &cobra.Group{ID: toolsGroup, Title: "Every tool:"})
	root.AddCommand(&cobra.Command{
		Use: "mcp", Short: "Serve every tool to an MCP client over standard input and output", GroupID: mainGroup, Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			// A signal is how a server is meant to end.
			if err := a.Serve(command.Context()); err != nil && command.Context().Err() == nil {
				return fault.From(err)
			}
			return nil
		},
	})
	for _, t := range a.Dispatcher.Catalog.Tools {
		for _, name := range slices.Compact(append([]string{kebab(t.Name)}, t.Command.Short...)) {
			command := &cobra.Command{Use: name, Short: t.Purpose(), Long: t.Description, GroupID: toolsGroup}
			if slices.Contains(t.Command.Short, name) {
				command.GroupID = mainGroup
			}
			binding := &binding{app: a, tool: t}
			command.RunE = binding.run
			// Flags take reflection, so only a command that was named gets them.
			if slices.Contains(args, name) {
				binding.define(command)
			}
			root.AddCommand(command)
		}
	}
	return root
}

func kebab(name string) string { return strings.ReplaceAll(name, "_", "-") }

func (a *App) printer(w io.Writer) *term.Printer {
	auto := isTerminal(w) && os.Getenv("NO_COLOR") == ""
	return &term.Printer{Colour: a.colour == "always" || a.colour == "auto" && auto, Command: a.commandLine}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// show prints a result. Limitations go to standard error, so that the output can be piped.
func (a *App) show(outcome *tool.Outcome) error {
	if a.json {
		reply, err := outcome.JSON()
		if err != nil {
			return err
		}
		return a.writeJSON(reply)
	}
	out, notes := a.printer(a.Out), a.printer(a.Err)
	if err := outcome.Text(out); err != nil {
		return err
	}
	for _, limitation := range outcome.Limitations() {
		notes.Line(term.Dim, "note: %s", limitation)
	}
	return cmp.Or(write(a.Out, out.Bytes()), write(a.Err, notes.Bytes()))
}

func (a *App) writeJSON(reply jsontext.Value) error {
	if isTerminal(a.Out) {
		reply = reply.Clone()
		if err := reply.Indent(jsontext.WithIndent("  ")); err != nil {
			return err
		}
	}
	return write(a.Out, append(term.EscapeJSON(reply), '\n'))
}

func write(w io.Writer, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	_, err := w.Write(data)
	return err
}

// report prints a failure: as JSON on standard output, or for a person on standard error.
func (a *App) report(failure *fault.Error) {
	if a.json {
		if data, err := json.Marshal(failure, jsontext.AllowInvalidUTF8(true)); err == nil && a.writeJSON(data) == nil {
			return
		}
	}
	p := a.printer(a.Err)
	p.Span(term.Red, "error: ")
	p.Line(term.Plain, "%s", failure.Message)
	p.Line(term.Plain, "%s", a.inCommands(failure.Remediation.Action))
	_ = write(a.Err, p.Bytes()) // there is nowhere left to report to
}

// inCommands rewrites the tool names in advice as commands.
func (a *App) inCommands(advice string) string {
	words := strings.Split(advice, " ")
	for i, word := range words {
		name := strings.TrimRight(word, ".,;")
		if t := a.Dispatcher.Catalog.Find(name); t != nil && strings.Contains(name, "_") {
			words[i] = "'rea " + commandName(t) + "'" + word[len(name):]
		}
	}
	return strings.Join(words, " ")
}
