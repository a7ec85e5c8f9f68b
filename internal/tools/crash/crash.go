// Package crash holds the tool that ties a recorded crash to the code that failed.
package crash

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/base/textdiff"
	"rea/internal/evidence"
	"rea/internal/live/capture/redact"
	"rea/internal/session"
	"rea/internal/study/backtrace"
	"rea/internal/tool"
	"rea/internal/tool/secrets"
)

// Tools are this package's tools.
var Tools tool.Set

const (
	needs = analysis.CanRead | analysis.CanList | analysis.CanDisassemble | analysis.CanDecompile
	// aroundFault is how many lines are shown on each side of the one that failed.
	aroundFault = 6
)

type input struct {
	Executable  string `json:"executable,omitzero" format:"path" help:"The program that crashed; by default the one that the core names, or the current target. With neither core nor text, the core file."`
	Core        string `json:"core,omitzero" format:"path" help:"An ELF core file."`
	Text        string `json:"text,omitzero" help:"Instead, an address, or a backtrace from GDB, glibc, a sanitizer, the kernel's log or a tombstone."`
	LoadAddress string `json:"load_address,omitzero" help:"The hex address at which the program was loaded, for text that gives only addresses."`
	Thread      int    `json:"thread,omitzero" min:"1" help:"The ID of a thread in the core; by default the one that died."`
	MaxFrames   int    `json:"max_frames" default:"24" min:"1" max:"256" help:"The most frames to give."`
	secrets.Argument
}

type frame struct {
	PC     *analysis.Address `json:"runtime_address,omitzero"`
	Module string            `json:"module,omitzero"`
	// Address is the module's own, as other tools take it: for a caller, that of its call.
	Address     *analysis.Address `json:"address,omitzero"`
	Function    string            `json:"function,omitzero"`
	Instruction string            `json:"instruction,omitzero"`
	Line        int               `json:"pseudocode_line,omitzero"`
	Code        string            `json:"code,omitzero"`
	Basis       string            `json:"basis"`

	target *session.Target
	lines  []string
}

// A culprit is the innermost frame of the program itself, or else the innermost with code.
type culprit struct {
	Frame     int        `json:"frame"`
	FirstLine int        `json:"first_line"`
	Line      int        `json:"line"`
	Code      string     `json:"code"`
	Expand    *tool.Next `json:"expand"`
}

type report struct {
	Signal       string                `json:"signal,omitzero"`
	FaultAddress *analysis.Address     `json:"fault_address,omitzero"`
	Command      string                `json:"command,omitzero"`
	Threads      []int                 `json:"threads,omitzero"`
	Registers    []analysis.NamedValue `json:"registers,omitzero"`
	Frames       []*frame              `json:"frames"`
	MoreFrames   int                   `json:"more_frames,omitzero"`
	Culprit      *culprit              `json:"faulting_code"`
}

var _ = tool.Declare(&Tools, tool.Spec[input, *report]{
	Info: tool.Info{
		Name: "inspect_recorded_crash", Family: tool.Native, Confidence: evidence.Derived, Effects: tool.ChangesSession,
		Description: "Turn a core file, or a pasted address or backtrace, into the signal, registers, " +
			"frames and the pseudocode line that failed. Nothing is run.",
		Parts:   []tool.Part{{Kind: "page", Collection: "frames", Path: "frames"}},
		Command: tool.Command{Short: []string{"crash"}, Operands: []string{"executable"}},
	},
	Run:  inspect,
	Text: printReport,
})

// An inspection is a report under way.
type inspection struct {
	report
	input
	call     *tool.Call
	redactor *redact.Redactor
	program  *session.Target
	opened   map[string]*session.Target // nil for a file that could not be
}

func inspect(ctx context.Context, call *tool.Call, in input) (*report, error) {
	given := in
	if in.Core == "" && in.Text == "" {
		in.Core, in.Executable = in.Executable, ""
	}
	if (in.Core == "") == (in.Text == "") {
		return nil, fault.Argument("core", "exactly one of core and text is needed")
	}
	x := &inspection{input: in, call: call, redactor: in.Redactor(), opened: map[string]*session.Target{}}
	read := x.readCore
	if in.Text != "" {
		read = x.readText
	}
	if err := read(ctx); err != nil {
		return nil, err
	}
	if err := x.hideSecrets(given); err != nil {
		return nil, err
	}
	i := slices.IndexFunc(x.Frames, func(f *frame) bool { return f.Line > 0 && f.target == x.program })
	if i < 0 {
		i = slices.IndexFunc(x.Frames, func(f *frame) bool { return f.Line > 0 })
	}
	var kept *session.Target
	if i >= 0 {
		f := x.Frames[i]
		first := max(f.Line-1-aroundFault, 0)
		kept = f.target
		call.Session.Keep(kept)
		x.Culprit = &culprit{
			i, first + 1, f.Line, strings.Join(f.lines[first:min(f.Line+aroundFault, len(f.lines))], "\n"),
			tool.PseudocodeCall(kept.Handle(), f.Address.String(), 0),
		}
	}
	for _, target := range x.opened {
		if target != nil && target != kept {
			_ = call.Session.Return(target)
		}
	}
	return &x.report, ctx.Err()
}

// hideSecrets covers the command line and the pasted text, whose frames may show arguments. The rest is the program's own.
func (x *inspection) hideSecrets(given input) (err error) {
	x.Command = x.redactor.CommandLine(x.Command)
	secrets.Redact(x.call, x.redactor, &given.Text)
	x.call.Record.Parameters, err = evidence.Canonical(given)
	return err
}

func (x *inspection) open(ctx context.Context, file *session.File) (*session.Target, error) {
	target, err := x.call.Session.Borrow(ctx, file)
	if err == nil {
		target, err = target.Current()
	}
	if err == nil && !target.Can(needs) {
		err = fault.New(fault.CapabilityUnavailable, "provider %s cannot decompile %s", target.Profile.Provider.ID, file.Path)
	}
	if err == nil {
		x.opened[file.Path] = target
		err = x.call.Analysed(ctx, target)
	}
	return target, err
}

// add records a frame, at an address of target if that is known.
func (x *inspection) add(ctx context.Context, f *frame, target *session.Target, at analysis.Address, returns bool) {
	if len(x.Frames) == x.MaxFrames {
		x.MoreFrames++
		return
	}
	x.Frames = append(x.Frames, f)
	if target == nil {
		return
	}
	analysis.Progress(ctx, "reading frame %d", len(x.Frames)-1)
	f.target = target
	site := backtrace.SiteAt(ctx, &target.Program, at, returns)
	f.Module, f.Address = target.Path, &site.Address
	f.Function, f.Instruction = cmp.Or(site.Function, f.Function), site.Instruction
	f.lines, f.Line = site.Lines, site.Line
	if f.Line > 0 {
		f.Code = strings.TrimSpace(f.lines[f.Line-1])
	}
}

func printReport(p *term.Printer, r *report) {
	heading := cmp.Or(r.Signal, "A crash")
	if r.FaultAddress != nil {
		heading += " at the address " + r.FaultAddress.String()
	}
	if r.Command != "" {
		heading += " in " + r.Command
	}
	p.Line(term.Bold, "%s", heading)
	var rows [][]string
	for i, f := range r.Frames {
		place := ""
		if at := cmp.Or(f.Address, f.PC); at != nil {
			place = strings.TrimPrefix(filepath.Base(f.Module)+" ", ". ") + at.String()
		}
		rows = append(rows, []string{
			fmt.Sprint("#", i), place, cmp.Or(f.Function, "?"), term.Clip(cmp.Or(f.Code, f.Instruction), 80),
		})
	}
	p.Table("", rows)
	if r.MoreFrames > 0 {
		p.Line(term.Dim, "and %d more frames", r.MoreFrames)
	}
	if c := r.Culprit; c != nil {
		f := r.Frames[c.Frame]
		p.End()
		p.Line(term.Bold, "#%d %s, at %s", c.Frame, f.Function, f.Instruction)
		for i, line := range textdiff.Lines(c.Code) {
			if c.FirstLine+i == c.Line {
				p.Span(term.Marked, ">  ")
			} else {
				p.Span(term.Plain, "   ")
			}
			p.Code(line)
		}
	}
	rows = nil
	if r.Registers != nil {
		p.End()
	}
	for some := range slices.Chunk(r.Registers, 4) {
		row := []string{""}
		for _, register := range some {
			row = append(row, register.Name+" "+register.Value)
		}
		rows = append(rows, row)
	}
	p.Table("", rows)
}
