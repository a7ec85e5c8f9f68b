package outside

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/live/capture/redact"
	"rea/internal/live/gdb"
	"rea/internal/session"
	"rea/internal/tool"
	"rea/internal/tool/files"
	"rea/internal/tool/secrets"
)

var debugger = &program{
	name: "gdb", variable: "REA_GDB_PATH", commands: []string{"gdb", "gdb-multiarch"}, versionFlag: "--version", install: "GDB",
}

const (
	debugEffects = tool.LaunchesProcess | tool.RunsForeignCode | tool.WritesFiles | tool.UsesNetwork
	maxSessions  = 8
	// shownOutput is how much of each text a reply holds.
	shownOutput = 12_000
)

// A debugging is a GDB, and our own reading of its program.
type debugging struct {
	*gdb.Session
	id     string
	file   *session.File
	target *session.Target // nil if no engine reads the file
	bias   atomic.Uint64
	// unrun says that the program is still at its first instruction.
	unrun   atomic.Bool
	secrets debuggeeSecrets
}

type stop struct {
	Reason   string            `json:"reason"`
	Signal   string            `json:"signal,omitzero"`
	ExitCode *int              `json:"exit_code,omitzero"`
	Runtime  analysis.Address  `json:"runtime_address,omitzero"`
	Address  *analysis.Address `json:"address,omitzero"` // the file's own
	Function string            `json:"function,omitzero"`
}

type debugState struct {
	ID       string           `json:"session_id"`
	State    string           `json:"state"`
	Mode     string           `json:"mode"` // launched, attached or core
	PID      int              `json:"pid,omitzero"`
	Bias     analysis.Address `json:"load_bias"`
	Stop     *stop            `json:"stop,omitzero"`
	Command  string           `json:"command,omitzero"` // as GDB got it
	Output   string           `json:"output,omitzero"`
	Printed  string           `json:"program_output,omitzero"`
	ParentID string           `json:"parent_evidence_id,omitzero"`
}

type startInput struct {
	Path      string   `json:"path,omitzero" format:"path" help:"The program; by default that of pid, or the current target."`
	Arguments []string `json:"arguments,omitzero" help:"For a program that is launched."`
	Directory string   `json:"working_directory,omitzero" format:"path" help:"Where it runs."`
	PID       int      `json:"pid,omitzero" min:"1" help:"Attach to this process instead."`
	Core      string   `json:"core,omitzero" format:"path" help:"Read this core file instead."`
	Commands  []string `json:"commands,omitzero" max:"64" help:"To run at once, as gdb_console would."`
	secrets.Argument
}

var _ = tool.Declare(&Tools, tool.Spec[startInput, *debugState]{
	Info: tool.Info{
		Name: "start_gdb_session", Family: tool.Native, Effects: debugEffects, Program: debugger.readiness, Parts: outputParts,
		Description: "Start GDB on a program, a process or a core file, and leave it stopped. " +
			"A launched program runs for real, with your rights and no sandbox, so get the user's consent. " +
			"Secrets in its environment and arguments are hidden.",
		Command: tool.Command{Short: []string{"debug-with-gdb"}, Operands: []string{"path", "commands"}},
	},
	Run:  startDebugging,
	Text: printDebugState,
})

func startDebugging(ctx context.Context, call *tool.Call, in startInput) (*debugState, error) {
	public := in
	path, err := debugger.locate(call)
	attaches := in.PID != 0 || in.Core != ""
	switch {
	case err != nil:
		return nil, err
	case in.PID != 0 && in.Core != "" || in.Arguments != nil && attaches:
		return nil, fault.Argument("pid", "give only one of arguments, pid and core")
	case in.PID == os.Getpid():
		return nil, fault.Argument("pid", "%d is rea itself, which could then not answer", in.PID)
	case len(debuggings(call)) >= maxSessions:
		return nil, fault.New(fault.ResourceConstraint, "%d GDB sessions are open", maxSessions).
			Try("Close one with close_gdb_session.")
	case in.Path == "" && in.PID != 0:
		in.Path, err = os.Readlink(fmt.Sprintf("/proc/%d/exe", in.PID))
		if err != nil {
			return nil, fault.Argument("pid", "cannot find the program of process %d: %v", in.PID, err).
				Try("Check the pid, or give path too.")
		}
	}
	if info, err := os.Stat(cmp.Or(in.Directory, ".")); err != nil || !info.IsDir() {
		return nil, fault.Argument("working_directory", "%s is not a directory", in.Directory)
	}
	d := &debugging{id: "gdb_" + strings.ToLower(rand.Text()[:10])}
	d.file, err = (files.PathInput{Path: in.Path}).File(call)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(d.file.Path); err != nil || info.IsDir() {
		return nil, fault.Argument("path", "%s is not a file of its own", d.file.Path).
			Try("Extract it with extract_artifact first.")
	}
	d.target, err = call.Session.Borrow(ctx, d.file)
	if err != nil {
		call.Limit("rea's names and addresses cannot be used here: " + fault.From(err).Message)
	}
	public.Arguments, public.Commands = d.secrets.learn(in, d.file.Path), slices.Clone(in.Commands)
	d.Session, err = gdb.Start(ctx, gdb.Options{
		GDB: path, Program: d.file.Path, Directory: in.Directory, Core: in.Core, Arguments: in.Arguments, PID: in.PID,
	})
	if err != nil {
		return nil, d.secrets.hideInError(err)
	}
	call.Session.Own(d.id, d)
	d.unrun.Store(in.PID == 0 && in.Core == "")
	d.measure(ctx)
	var transcript string
	for _, command := range in.Commands {
		_, text, err := d.console(ctx, command, 30*time.Second)
		if err != nil {
			e := *fault.From(err)
			e.Message = fmt.Sprintf("%q failed, and the session was closed: %s", command, e.Message)
			return nil, cmp.Or(call.Session.Disown(d.id), d.secrets.hideInError(&e))
		}
		transcript += "(gdb) " + command + "\n" + text
	}
	call.Committed = true
	for i, command := range public.Commands {
		public.Commands[i] = d.secrets.hide(command)
	}
	call.Record.Parameters, err = evidence.Canonical(public)
	if err != nil {
		return nil, err
	}
	return d.report(ctx, call, "", transcript, d.secrets.hide)
}

// measure finds how far the loader moved the program, from where it says the entry point is.
func (d *debugging) measure(ctx context.Context) {
	text, _ := d.Console(ctx, "info auxv", 10*time.Second)
	if found := regexp.MustCompile(`AT_ENTRY .* (0x[0-9a-f]+)`).FindStringSubmatch(text); found != nil && d.target != nil {
		entry, _ := analysis.ParseAddress(found[1])
		d.bias.Store(uint64(entry - d.target.Header().Entry))
	}
	_, _ = d.Console(ctx, fmt.Sprintf("set $rea_bias = %#x", d.bias.Load()), 10*time.Second)
}

func (d *debugging) console(ctx context.Context, typed string, limit time.Duration) (command, text string, err error) {
	if strings.ContainsAny(typed, "\r\n\x00") {
		return "", "", fault.Argument("command", "a command is one line")
	}
	command = strings.TrimSpace(typed)
	verb, operand, _ := strings.Cut(command, " ")
	if opensBlock(verb, operand) {
		return "", "", fault.Argument("command", "%s reads more lines, and a command is one", verb).
			Try("Write the lines to a file, and run source on it. dprintf prints at a breakpoint without stopping.")
	}
	d.secrets.command(command)
	restarts := startsProgram(verb)
	if (command == "r" || command == "run") && d.unrun.Load() {
		command, restarts = "continue", false // starting over could load it elsewhere, away from the breakpoints
	} else if slices.Contains([]string{
		"b", "br", "break", "tb", "tbreak", "hbreak", "thbreak", "u", "until", "advance",
	}, verb) {
		place, condition, _ := strings.Cut(strings.TrimSpace(operand), " ")
		if at, ours := d.runtimeAddress(ctx, strings.TrimPrefix(place, "*")); ours {
			command = strings.TrimSpace(fmt.Sprintf("%s *%s %s", verb, at, condition))
		} else if strings.HasPrefix(place, "0x") {
			// GDB would take an address of the process for a name, and wait for a library that has it.
			command = strings.TrimSpace(fmt.Sprintf("%s *%s %s", verb, place, condition))
		}
	}
	_, before, _ := d.Status()
	text, err = d.Console(ctx, command, limit)
	state, after, _ := d.Status()
	if state != gdb.Stopped || after != before {
		d.unrun.Store(false)
	}
	if restarts && state == gdb.Stopped {
		d.measure(ctx)
	}
	return command, text, err
}

func startsProgram(verb string) bool {
	return slices.Contains([]string{"r", "run", "start", "starti"}, verb)
}

// opensBlock recognises the commands after which GDB reads up to an end, and obeys no interrupt.
func opensBlock(verb, operand string) bool {
	return slices.Contains([]string{"commands", "define", "document", "if", "while"}, verb) ||
		operand == "" && slices.Contains([]string{"python", "py", "pi", "python-interactive", "guile"}, verb)
}

// runtimeAddress translates a name or an address of the file. Line numbers, imports and the rest are GDB's to read.
func (d *debugging) runtimeAddress(ctx context.Context, place string) (at analysis.Address, ours bool) {
	if d.target == nil || place == "" || !strings.HasPrefix(place, "0x") && place[0] <= '9' {
		return 0, false
	}
	target, err := d.target.Current()
	if err != nil {
		return 0, false
	}
	at, err = target.Resolve(ctx, "command", place)
	if err != nil {
		return 0, false
	}
	p, _ := target.Containing(ctx, at)
	return at + analysis.Address(d.bias.Load()), p != nil && !p.External
}

func (d *debugging) report(
	ctx context.Context, call *tool.Call, command, text string, hide func(string) string,
) (*debugState, error) {
	call.About(d.file.Path, d.file.SHA256, "file")
	call.Record.Authority = evidence.ControlledReplay
	call.Record.Environment = &evidence.Environment{
		ID: runtime.GOOS + "-" + runtime.GOARCH, Platform: runtime.GOOS, Architecture: runtime.GOARCH, Isolation: "process",
	}
	s := d.state(ctx)
	printed, dropped := d.Printed()
	if dropped > 0 {
		call.Limit(fmt.Sprintf("The program printed more than is kept between two calls, "+
			"and the first %d bytes are left out.", dropped))
	}
	s.Command, s.Output, s.Printed = hide(command), term.EscapeLines(hide(d.name(ctx, text))), term.EscapeLines(hide(printed))
	if redact.Holds(s.Command + s.Output + s.Printed) {
		call.Limit(secrets.HiddenNote)
	}
	if len(s.Output) <= shownOutput && len(s.Printed) <= shownOutput {
		return s, nil
	}
	var err error
	s.ParentID, err = call.Retain(sessionInput{d.id}, s)
	s.Output, s.Printed = term.Clip(s.Output, shownOutput), term.Clip(s.Printed, shownOutput)
	call.Limit("Only the start of the output is given; page the parent record with inspect_analysis_view.")
	return s, err
}

func (d *debugging) state(ctx context.Context) *debugState {
	state, last, pid := d.Status()
	s := &debugState{ID: d.id, State: state, Mode: "launched", PID: pid, Bias: analysis.Address(d.bias.Load())}
	if d.PID != 0 {
		s.Mode = "attached"
	} else if d.Core != "" {
		s.Mode = "core"
	}
	if state != gdb.Stopped && state != gdb.Exited {
		return s
	}
	s.Stop = &stop{Reason: last.Reason, Signal: last.Signal, ExitCode: last.ExitCode, Runtime: analysis.Address(last.PC)}
	s.Stop.Address, s.Stop.Function = d.place(ctx, s.Stop.Runtime)
	return s
}

// place returns the file's own address for one of the process, if it has one, and the function there.
func (d *debugging) place(ctx context.Context, pc analysis.Address) (*analysis.Address, string) {
	if d.target == nil || pc == 0 {
		return nil, ""
	}
	target, err := d.target.Current()
	if err != nil {
		return nil, ""
	}
	// Asking for the segment first spares the analysis while the program is still in its loader.
	at := pc - analysis.Address(d.bias.Load())
	if segment, _ := target.SegmentAt(ctx, at); segment == nil {
		return nil, ""
	}
	if p, _ := target.Containing(ctx, at); p != nil {
		return &at, p.Name
	}
	return &at, ""
}

// name fills in the frames that GDB cannot name.
func (d *debugging) name(ctx context.Context, text string) string {
	return regexp.MustCompile(`0x[0-9a-f]+ in \?\? \(\)`).ReplaceAllStringFunc(text, func(frame string) string {
		digits, _, _ := strings.Cut(frame, " ")
		pc, _ := analysis.ParseAddress(digits)
		if at, function := d.place(ctx, pc); function != "" {
			return fmt.Sprintf("%s in %s () at %s of the file", digits, function, at)
		}
		return frame
	})
}

func printDebugState(p *term.Printer, s *debugState) {
	p.Text(s.Output)
	if s.Printed != "" {
		p.Line(term.Dim, "the program printed")
		p.Text(s.Printed)
	}
	where := ""
	if s.Stop != nil && s.Stop.Address != nil {
		where = fmt.Sprintf(" at %s in %s", s.Stop.Address, s.Stop.Function)
	}
	p.Line(term.Dim, "%s%s", s.State, where)
}

func debuggings(call *tool.Call) (open []*debugging) {
	owned := call.Session.Owned()
	for _, id := range slices.Sorted(maps.Keys(owned)) {
		if d, ok := owned[id].(*debugging); ok {
			open = append(open, d)
		}
	}
	return open
}

type sessionInput struct {
	ID string `json:"session_id,omitzero" help:"From start_gdb_session; needed only when there are several."`
}

func (in sessionInput) find(call *tool.Call) (*debugging, error) {
	open := slices.DeleteFunc(debuggings(call), func(d *debugging) bool { return in.ID != "" && d.id != in.ID })
	if len(open) != 1 {
		problem := strings.TrimSpace("there is no GDB session " + in.ID)
		if len(open) > 1 {
			problem = fmt.Sprint(len(open), " GDB sessions are open, so one must be named")
		}
		return nil, fault.Argument("session_id", "%s", problem).
			Try("gdb_session_status lists them, and start_gdb_session starts one. " +
				"On the command line, give the commands to rea debug-with-gdb.")
	}
	return open[0], nil
}

type consoleInput struct {
	Command string `json:"command" help:"One line. break and until also take rea's function names and the file's own addresses; $rea_bias is the distance to the process's."`
	sessionInput
	Input     string `json:"input,omitzero" help:"Text to type to a launched program first."`
	TimeoutMS int    `json:"timeout_ms" default:"10000" min:"1" max:"3600000" help:"How long to wait. A program that has not stopped by then runs on; the command interrupt stops it."`
	secrets.Argument
}

var _ = tool.Declare(&Tools, tool.Spec[consoleInput, *debugState]{
	Info: tool.Info{
		Name: "gdb_console", Family: tool.Native, Effects: debugEffects, Program: debugger.readiness, Parts: outputParts,
		Description: "Run one GDB command, and give its output and where the program then is. " +
			"A command can run a shell or any code, so never build one from a target's text.",
		Command: tool.Command{Operands: []string{"command"}},
	},
	Run: func(ctx context.Context, call *tool.Call, in consoleInput) (*debugState, error) {
		d, err := in.find(call)
		if err != nil {
			return nil, err
		}
		if _, err := debugger.locate(call); err != nil {
			return nil, err
		}
		d.Type(in.Input)
		command, text, err := d.console(ctx, in.Command, time.Duration(in.TimeoutMS)*time.Millisecond)
		if state, _, _ := d.Status(); state == gdb.Ended {
			err = cmp.Or(call.Session.Disown(d.id), err)
		}
		if err != nil {
			return nil, d.secrets.hideInError(err)
		}
		hide := d.secrets.hide
		if in.Include {
			hide = func(text string) string { return text }
		}
		in.Command, in.Input = hide(in.Command), hide(in.Input)
		call.Record.Parameters, err = evidence.Canonical(in)
		if err != nil {
			return nil, err
		}
		return d.report(ctx, call, command, text, hide)
	},
	Text: printDebugState,
})

var _ = tool.Declare(&Tools, tool.Spec[sessionInput, []*debugState]{
	Info: tool.Info{
		Name: "gdb_session_status", Family: tool.Native, Shape: tool.Wrapped,
		Description: "Say of each GDB session whether its program is stopped, running or gone, and where.",
	},
	Run: func(ctx context.Context, call *tool.Call, in sessionInput) (states []*debugState, err error) {
		for _, d := range debuggings(call) {
			if in.ID == "" || in.ID == d.id {
				states = append(states, d.state(ctx))
			}
		}
		if states == nil && in.ID != "" {
			_, err = in.find(call)
		}
		return states, err
	},
})

var _ = tool.Declare(&Tools, tool.Spec[sessionInput, *debugState]{
	Info: tool.Info{
		Name: "close_gdb_session", Family: tool.Native, Shape: tool.Wrapped, Effects: tool.DiscardsData,
		Description: "End a GDB session. A process that it attached to runs on, and one that it launched is ended.",
	},
	Run: func(ctx context.Context, call *tool.Call, in sessionInput) (*debugState, error) {
		d, err := in.find(call)
		if err != nil {
			return nil, err
		}
		err, call.Committed = call.Session.Disown(d.id), true
		return d.state(ctx), err
	},
})
