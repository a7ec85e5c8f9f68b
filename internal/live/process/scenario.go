// Package process runs a command in a pseudo-terminal under a script of events, records
// what it does, and compares two such records.
package process

import (
	"cmp"
	"slices"
	"strings"

	"rea/internal/base/fault"
)

// RunVariable is set in the command's environment, to a value of its own for each run.
const RunVariable = "REA_PROCESS_RUN_ID"

const maxCells = 1_000_000

// A Scenario is a command, and what happens to it.
type Scenario struct {
	Executable    string            `json:"executable" help:"The program to run: a path, or a name on PATH. No shell is involved."`
	Arguments     []string          `json:"arguments,omitzero" help:"Its arguments."`
	Directory     string            `json:"working_directory" default:"." help:"Where it runs."`
	Environment   map[string]string `json:"environment,omitzero" help:"Variables to lay over the inherited ones. Secrets among them are not recorded."`
	Observed      []string          `json:"filesystem_observation_paths,omitzero" help:"Files or directories to compare before and after."`
	Terminal      Terminal          `json:"terminal" default:"{}" help:"The size of the screen."`
	Events        []Event           `json:"events,omitzero" max:"1000" help:"Input, resizes and signals, in order of time."`
	Timeout       int               `json:"timeout_ms" default:"30000" min:"1" max:"3600000" help:"Stop it after this."`
	IdleTimeout   int               `json:"idle_timeout_ms" default:"30000" min:"1" max:"3600000" help:"Stop it after this much silence."`
	Settle        int               `json:"settle_ms" default:"100" min:"0" max:"600000" help:"How long descendants may run on after it exits."`
	Finalization  int               `json:"finalization_ms" default:"0" min:"0" max:"600000" help:"On a timeout, how long it gets between SIGTERM and SIGKILL."`
	Limits        Limits            `json:"limits" default:"{}" help:"How much to record."`
	Normalization Normalization     `json:"normalization" default:"{}" help:"What a comparison overlooks."`
}

// A Terminal is the size of a screen.
type Terminal struct {
	Columns    int `json:"columns" default:"80" min:"2" max:"10000" help:"Its width."`
	Rows       int `json:"rows" default:"24" min:"1" max:"10000" help:"Its height."`
	Scrollback int `json:"scrollback" default:"1000" min:"0" max:"100000" help:"The lines kept above it."`
}

// An Event is something done to the command.
type Event struct {
	Type      string `json:"type" enum:"input,resize,signal" help:"What to do."`
	At        int    `json:"at_ms" default:"0" min:"0" help:"Not before this time."`
	After     string `json:"after_output,omitzero" help:"Nor before this text is printed, since the last input and the last text waited for. It makes a run independent of load."`
	Data      string `json:"data,omitzero" help:"The input; Enter is \\r."`
	Sensitive bool   `json:"sensitive,omitzero" help:"Keep the input, and its echo, out of the record, also with include_secrets."`
	Columns   int    `json:"columns,omitzero" min:"2" max:"10000" help:"The new width."`
	Rows      int    `json:"rows,omitzero" min:"1" max:"10000" help:"The new height."`
	Signal    string `json:"signal,omitzero" enum:"SIGINT,SIGTERM,SIGKILL" help:"It goes to the process group."`
}

// Limits bound a record. Passing one marks it truncated, and does not stop the command.
type Limits struct {
	OutputBytes int `json:"output_bytes" default:"1000000" min:"1" max:"16000000" help:"Of terminal output."`
	Files       int `json:"files" default:"10000" min:"1" max:"1000000" help:"Observed."`
	FileBytes   int `json:"file_bytes" default:"10000000" min:"0" help:"Hashed, in all."`
	Processes   int `json:"processes" default:"1000" min:"1" max:"100000" help:"Sampled."`
	Depth       int `json:"filesystem_depth" default:"16" min:"0" max:"256" help:"Of directories."`
}

// Normalization names what may differ between runs that are the same.
type Normalization struct {
	Paths    bool          `json:"paths" default:"false" help:"The working directory, the observed paths and the executable's own."`
	PIDs     bool          `json:"pids" default:"true" help:"The IDs of the processes seen."`
	Ports    bool          `json:"ports" default:"true" help:"Port numbers after a loopback address."`
	Bucket   int           `json:"time_bucket_ms" default:"10" min:"1" help:"Times are rounded down to this."`
	Patterns []Replacement `json:"patterns,omitzero" max:"100" help:"Literal text to replace."`
}

// A Replacement stands for some literal text.
type Replacement struct {
	Pattern     string `json:"pattern" help:"The text."`
	Replacement string `json:"replacement" format:"clearing" help:"What stands for it."`
}

// Check refuses what the bounds of single values cannot, and sorts the events.
func (s *Scenario) Check() error {
	tooLarge := func(columns, rows int) bool { return columns*(rows+s.Terminal.Scrollback) > maxCells }
	if tooLarge(s.Terminal.Columns, s.Terminal.Rows) {
		return fault.Argument("terminal", "the screen and its scrollback have more than %d cells", maxCells)
	}
	for name, value := range s.Environment {
		if name == RunVariable || name == "" || strings.ContainsAny(name, "=\x00") || strings.Contains(value, "\x00") {
			// What follows an equals sign is a value, which may be a secret.
			return fault.Argument("environment", "the variable %q is reserved or cannot be set", strings.SplitAfter(name, "=")[0])
		}
	}
	for i, e := range s.Events {
		if i > 0 && e.At == 0 && e.After != "" {
			s.Events[i].At = s.Events[i-1].At // it has no time of its own, and must not be sorted to the front
		}
		switch {
		case e.At > s.Timeout:
			return fault.Argument("events", "event %d, at %d ms, is after timeout_ms", i+1, e.At)
		case e.Type == "input" && e.Data == "", e.Type == "signal" && e.Signal == "", e.Type == "resize" && e.Columns*e.Rows == 0:
			return fault.Argument("events", "event %d is incomplete", i+1).Try("Give data with input, columns and rows with resize, and signal with signal.")
		case e.Type == "resize" && tooLarge(e.Columns, e.Rows):
			return fault.Argument("events", "event %d makes a screen of more than %d cells", i+1, maxCells)
		}
	}
	slices.SortStableFunc(s.Events, func(a, b Event) int { return cmp.Compare(a.At, b.At) })
	return nil
}
