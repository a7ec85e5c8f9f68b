// Package methods has what the .NET and the Android tools share: pages of a method's
// text, and the step from a method into the native library that implements it.
package methods

import (
	"context"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/session"
	"rea/internal/tool"
	"rea/internal/tool/excerpt"
)

// Caveat is the limitation of every pseudocode of managed code.
const Caveat = "The pseudocode is for reading: it is not checked by recompiling."

// Paging is embedded in the input of a tool that returns a Source.
type Paging struct {
	StartLine int `json:"start_line" default:"1" min:"1" help:"The first line to give."`
	MaxTokens int `json:"max_tokens" default:"6000" min:"500" help:"Give only the lines that fit; next then continues."`
}

// A Source is a page of text.
type Source struct {
	Status     string     `json:"status"` // complete or partial
	Text       string     `json:"text"`
	TotalLines int        `json:"total_lines"`
	TotalBytes int        `json:"reported_total_bytes"`
	Next       *tool.Next `json:"next,omitzero"`
}

// Page returns the part of text that p asks for; next makes the call for the part after it.
func (p Paging) Page(text string, next func(Paging) *tool.Next) (*Source, error) {
	lines := excerpt.Lines(text)
	s := &Source{Status: "complete", Text: text, TotalLines: len(lines), TotalBytes: len(text)}
	if p.StartLine > max(len(lines), 1) {
		return nil, fault.Argument("start_line", "start_line %d is past the last line, %d", p.StartLine, len(lines))
	} else if text == "" {
		return s, nil
	}
	lines = lines[p.StartLine-1:]
	shown := excerpt.Head(lines, p.MaxTokens*tool.BytesPerToken)
	if shown < s.TotalLines {
		s.Status, s.Text = "partial", strings.Join(lines[:shown], "\n")+"\n"
	}
	p.StartLine += shown
	if shown < len(lines) {
		s.Next = next(p)
	}
	return s, nil
}

// Print shows the page, and how to get the next.
func (s *Source) Print(p *term.Printer) {
	p.Code(s.Text)
	s.Next.Print(p, "")
}

// A Function is the native one behind a method.
type Function struct {
	Library    string           `json:"library"`
	Address    analysis.Address `json:"address"`
	Name       string           `json:"name,omitzero"`
	Pseudocode string           `json:"pseudocode,omitzero"`
	// Next gives the whole of the pseudocode, from the library, which is then open behind the current target.
	Next *tool.Next `json:"next,omitzero"`
}

// nativeTokens is the part of a reply that a native function may take.
const nativeTokens = 3000

// Decompile fills in f from the bytes of its library. What goes wrong becomes a limitation, since the binding still holds.
func (f *Function) Decompile(ctx context.Context, call *tool.Call, library *session.File) {
	if err := f.decompile(ctx, call, library); err != nil {
		call.Limit("The native function was not decompiled: " + err.Error())
	}
}

func (f *Function) decompile(ctx context.Context, call *tool.Call, library *session.File) error {
	target, err := call.Session.Borrow(ctx, library)
	if err != nil {
		return err
	}
	defer call.Session.Return(target) //nolint:errcheck // it was only read
	if !target.Can(analysis.CanList | analysis.CanDecompile) {
		return fault.New(fault.CapabilityUnavailable, "no provider decompiles %s", library.Path)
	}
	p, err := target.Procedure(ctx, "procedure", f.Address.String())
	if err != nil {
		return err
	}
	if p.Thunk != nil {
		p.Entry = *p.Thunk
	}
	code, err := target.Decompile(ctx, p.Entry)
	if err != nil {
		return err
	}
	call.Limit(code.Limitations...)
	call.Session.Keep(target)
	f.Name, f.Pseudocode = p.Name, excerpt.Around(code.Code, []int{0}, nativeTokens*tool.BytesPerToken).Text
	f.Next = tool.PseudocodeCall(target.Handle(), p.Entry.String(), 0)
	return nil
}

// Print shows where the function is, and its code.
func (f *Function) Print(p *term.Printer) {
	p.Line(term.Dim, "Implemented at %s in %s", f.Address, f.Library)
	p.Code(f.Pseudocode)
}
