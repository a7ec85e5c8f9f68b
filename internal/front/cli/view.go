package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"rea/internal/base/term"
	"rea/internal/front/viewer"
)

func (a *App) viewCommand(args []string) *cobra.Command {
	var options viewer.Options
	opening := values{}
	command := &cobra.Command{
		Use: "view PATH [PATH2]", Short: "Browse a program, a package, two versions, or an agent's Evidence in a local page",
		Long: "Serve a page on this machine, and print its link. PATH is a program, a package or a directory; with PATH2, the page also shows what changed.\n" +
			"An Evidence bundle or a workspace may be given instead or as well. It is only read, even while a server is using it.",
		Example: "  rea view /usr/bin/gzip --at main\n  rea view app-1.0.deb app-1.1.deb\n  rea view ~/cases/updater",
		Args:    cobra.MinimumNArgs(1),
		RunE: faults(func(ctx context.Context, operands []string) error {
			for _, operand := range operands {
				options.Paths = append(options.Paths, fullPath(operand))
			}
			options.Opening = opening.given()
			return viewer.Serve(ctx, a.Dispatcher, options, func(link string) error {
				announcement := struct {
					URL string `json:"url"`
				}{link}
				if a.format == "" {
					fmt.Fprintln(a.Err, "Open this link. It holds a token, and works until you press Ctrl-C.")
				}
				return a.print(announcement, func(p *term.Printer) { p.Line(term.Plain, "%s", link) })
			})
		}),
	}
	command.Flags().StringVar(&options.At, "at", "", "start at this function or `address`")
	command.Flags().Uint16Var(&options.Port, "port", 0, "the port on 127.0.0.1 (default a free one)")
	// Flags take reflection, as those of tools do.
	if slices.Contains(args, "view") {
		open := a.Dispatcher.Catalog.Find(openTool).Input()
		for _, f := range openFlags {
			if f.flag != "provider" {
				opening.addFlag(command, f.flag, open.Member(f.argument))
			}
		}
	}
	return command
}
