// Command rea finds and reads the code behind a feature of shipped software,
// from the command line or as an MCP server.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"rea/internal/base/memory"
	"rea/internal/front/cli"
	"rea/internal/provider/builtin"
	"rea/internal/provider/ghidra"
	"rea/internal/session"
	"rea/internal/tool"
	"rea/internal/tools"
)

// version is replaced by a release's tag when it is linked.
var version = "0.1.0"

// commit returns the one that Go recorded, which it does only when it builds in a checkout.
func commit() (revision string) {
	build, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	for _, setting := range build.Settings {
		if setting.Key == "vcs.revision" {
			revision = setting.Value[:min(len(setting.Value), 12)] + revision
		} else if setting.Key == "vcs.modified" && setting.Value == "true" {
			revision += ", modified"
		}
	}
	return revision
}

func main() {
	memory.Prepare()
	if os.Getenv("GOGC") == "" {
		paceCollector(struct{}{})
	}
	ctx, interrupt := context.WithCancel(context.Background())
	signals, status := make(chan os.Signal, 1), make(chan int, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		number, _ := (<-signals).(syscall.Signal)
		// A second signal ends the process at once.
		signal.Stop(signals)
		status <- 128 + int(number)
		interrupt()
	}()
	code := run(ctx, os.Args[1:])
	if ctx.Err() != nil {
		code = <-status
	}
	os.Exit(code)
}

func run(ctx context.Context, args []string) int {
	dispatcher := &tool.Dispatcher{Catalog: tools.Catalog(version), Session: session.New(builtin.Provider{Version: version}, ghidra.Provider{})}
	defer dispatcher.Session.End() //nolint:errcheck // The answer is out, and the process is ending.
	app := cli.App{Dispatcher: dispatcher, Commit: commit(), In: os.Stdin, Out: os.Stdout, Err: os.Stderr}
	return app.Run(ctx, args)
}
