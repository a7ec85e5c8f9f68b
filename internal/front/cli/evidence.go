package cli

import (
	"context"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/session"
	"rea/internal/tool"
)

// keeping says where the Evidence of a run comes from and goes to, since the process keeps none.
type keeping struct{ bundle, output, snapshot string }

// fileArguments are those of the tools that read and write such files.
type fileArguments struct {
	Path      string `json:"path,omitzero"`
	Snapshot  string `json:"snapshot_path,omitzero"`
	Overwrite bool   `json:"overwrite,omitzero"`
	Merge     bool   `json:"merge,omitzero"`
}

func fullPath(path string) string { return unquote(absolute(path)) }

func (k *keeping) define(command *cobra.Command, opens bool) {
	flags := command.Flags()
	flags.StringVar(&k.bundle, "evidence-bundle", "", "first import this bundle, so that its records can be named")
	flags.StringVar(&k.output, "evidence_output", "", "afterwards export every record of this run to this new `file`")
	if opens {
		flags.StringVar(&k.snapshot, "snapshot", "", "restore records and annotations from this `file` if it exists, and save them to it")
	}
}

func (k *keeping) before(ctx context.Context, d *tool.Dispatcher) (err error) {
	if _, absent := os.Lstat(k.output); absent == nil {
		return fault.Argument("evidence_output", "%s already exists", k.output).Try("Name a new file.")
	}
	if k.bundle != "" {
		_, err = d.Do(ctx, "import_evidence_bundle", fileArguments{Path: fullPath(k.bundle)})
	}
	return err
}

// after saves the run's records, and returns what the user must hear of that.
func (k *keeping) after(ctx context.Context, d *tool.Dispatcher) (notes []string, err error) {
	if k.output != "" {
		if _, err := d.Do(ctx, "export_evidence_bundle", fileArguments{Path: fullPath(k.output)}); err != nil {
			return nil, err
		}
	}
	if k.snapshot == "" {
		return nil, nil
	}
	outcome, err := d.Do(ctx, "close_binary", fileArguments{Snapshot: fullPath(k.snapshot), Merge: true})
	if err != nil {
		return nil, err
	}
	if noted, ok := outcome.Result.(tool.Noted); ok {
		notes = noted.Notes()
	}
	return notes, nil
}

// access says how a command uses --workspace.
func (a *App) access(command *cobra.Command) session.Access {
	t := a.toolOf[command]
	imports := command.Flags().Changed("evidence-bundle")
	switch {
	case command.Name() == "mcp":
		return session.Owning
	case t != nil && t.Name == "reset_investigation":
		return session.Clearing
	case t != nil && !t.Records() && !imports:
		return session.Reading
	}
	return session.Sharing
}

// warn prints what there is to say about stored work, in any format, and each thing once.
func (a *App) warn(notes ...string) {
	p := a.printer(a.Err)
	for _, note := range slices.Concat(a.Dispatcher.Session.Ledger.Warnings(), notes) {
		if !slices.Contains(a.warned, note) {
			a.warned = append(a.warned, note)
			p.Line(term.Plain, "warning: %s", note)
		}
	}
	_ = write(a.Err, p.Bytes()) // there is nowhere else to say it
}

// deliver prints the outcome of a command that stands for one tool.
func (a *App) deliver(outcome *tool.Outcome, err error) error {
	if err != nil {
		return err
	}
	if a.format == "" {
		return a.show(outcome)
	}
	reply, err := outcome.JSON()
	if err != nil {
		return err
	}
	return a.emit(reply, a.paths)
}

func (a *App) exportCommand() *cobra.Command {
	var overwrite bool
	command := &cobra.Command{
		Use: "evidence-export SOURCE OUTPUT", Short: "Check a bundle, or read a workspace, and write it as a canonical bundle", Args: cobra.ExactArgs(2),
		RunE: faults(func(ctx context.Context, operands []string) (err error) {
			if info, _ := os.Stat(operands[0]); info == nil || !info.IsDir() || a.workspace != "" {
				_, err = a.Dispatcher.Do(ctx, "import_evidence_bundle", fileArguments{Path: fullPath(operands[0])})
			} else {
				err = a.Dispatcher.Session.Resume(ctx, operands[0], session.Reading)
			}
			if err != nil {
				return err
			}
			return a.deliver(a.Dispatcher.Do(ctx, "export_evidence_bundle", fileArguments{Path: fullPath(operands[1]), Overwrite: overwrite}))
		}),
	}
	command.Flags().BoolVar(&overwrite, "overwrite", false, "replace OUTPUT if it exists")
	return command
}
