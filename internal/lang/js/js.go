// Package js presents a script or a page as a program: functions, strings, references and readable code.
package js

import (
	"context"
	"strings"

	"rea/internal/analysis"
	"rea/internal/analysis/codeindex"
	"rea/internal/base/fault"
	"rea/internal/base/parallel"
	"rea/internal/lang/js/script"
	"rea/internal/lang/js/syntax"
)

// Open is the codeindex.Opener for JavaScript and HTML.
func Open(_ context.Context, in analysis.Input) (codeindex.Program, error) {
	if !script.Recognise(in.Path, in.Data) {
		return nil, nil
	}
	return &program{input: in}, nil
}

type program struct {
	input  analysis.Input
	loaded parallel.Lazy[*script.Script]
}

func (p *program) Header() analysis.Header {
	return analysis.Header{Format: "javascript", Language: "javascript"}
}

// script loads the file once. A cancelled attempt leaves the next caller to try again.
func (p *program) script(ctx context.Context) (*script.Script, error) {
	return p.loaded.Get(ctx, func(ctx context.Context) (*script.Script, error) {
		return script.Load(ctx, p.input.Path, p.input.Data, p.input.Beside)
	})
}

func (p *program) function(ctx context.Context, entry analysis.Address) (*script.Function, error) {
	s, err := p.script(ctx)
	if err != nil {
		return nil, err
	}
	f := s.FunctionOf(int(entry))
	if f == nil {
		return nil, fault.Argument("procedure", "no function starts at %s", entry)
	}
	return f, nil
}

func (p *program) Normalize(ctx context.Context, entry analysis.Address) ([]string, error) {
	f, err := p.function(ctx, entry)
	if err != nil {
		return nil, err
	}
	return f.Normalize(false), nil
}

func (p *program) Decompile(ctx context.Context, entry analysis.Address) (*analysis.Pseudocode, error) {
	f, err := p.function(ctx, entry)
	if err != nil {
		return nil, err
	}
	s := f.Script
	code, marks := f.Print()
	out := &analysis.Pseudocode{
		Code: code, Signature: signature(f), Origin: s.FileName() + ":" + s.Position(f.Start()), OriginalSource: f.Original(),
		Mentions: make([]analysis.Mention, len(marks)),
	}
	for i, mark := range marks {
		out.Mentions[i] = analysis.Mention{Line: mark.Line, Address: analysis.Address(s.Address(mark.Offset))}
	}
	if f.Parent == nil {
		out.Limitations = problems(s)
	}
	return out, nil
}

func problems(s *script.Script) (lines []string) {
	const shown = 5
	for _, failure := range s.Failures[:min(shown, len(s.Failures))] {
		lines = append(lines, s.Describe(failure))
	}
	if s.MapProblem != "" {
		lines = append(lines, s.MapProblem)
	}
	return lines
}

func signature(f *script.Function) string {
	if f.Node.Kind() != syntax.Function {
		return f.Label()
	}
	var parameters []string
	for parameter := range f.Node.Child(1).Children(0) {
		parameters = append(parameters, strings.Join(strings.Fields(f.Script.Snippet(parameter)), " "))
	}
	return f.Label() + "(" + strings.Join(parameters, ", ") + ")"
}
