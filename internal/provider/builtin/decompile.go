package builtin

import (
	"context"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/native/decomp"
	"rea/internal/native/program"
)

func (e *engine) Decompile(ctx context.Context, entry analysis.Address) (*analysis.Pseudocode, error) {
	if code := e.cache.Get(entry); code != nil {
		return code, nil
	}
	code, err := e.pseudocode(ctx, entry, (*decomp.Decompiler).Function)
	if err == nil {
		e.cache.Put(entry, code)
	}
	return code, err
}

func (e *engine) DecompileExactly(ctx context.Context, entry analysis.Address) (*analysis.Pseudocode, error) {
	return e.pseudocode(ctx, entry, (*decomp.Decompiler).Exact)
}

// A form is one of the decompiler's ways to write a function.
type form func(*decomp.Decompiler, context.Context, program.Function, decomp.Annotations) (*decomp.Result, error)

func (e *engine) pseudocode(ctx context.Context, entry analysis.Address, write form) (_ *analysis.Pseudocode, err error) {
	// A defect met in one function must not fail a call that covers many.
	defer fault.Recover(&err)
	_, fn, err := e.function(ctx, entry)
	if err != nil {
		return nil, err
	}
	result, err := write(e.decompiler(), ctx, fn, e.annotations())
	if err != nil {
		return nil, err
	}
	code := &analysis.Pseudocode{
		Code: legibleLines(result.Code), Signature: legible(result.Signature), Mentions: mentions(result),
		Fallback: result.Fallback, Unmodelled: len(result.Unmodelled), Limitations: result.Limitations,
		Variables: convert(result.Variables, func(v decomp.Variable) analysis.Variable {
			return analysis.Variable{
				ID: v.ID, Name: v.Name, Type: v.Type, Parameter: v.Parameter, Storage: v.Storage, Offset: v.Offset,
			}
		}),
	}
	code.Limitations = append(code.Limitations, e.notes.orphans(entry, code.Variables)...)
	return code, nil
}

// mentions reduces tokens, which are in order, to the distinct addresses of each line.
func mentions(result *decomp.Result) []analysis.Mention {
	var found []analysis.Mention
	line, offset, firstOfLine := 0, 0, 0
	for _, token := range result.Tokens {
		if start := int(token.Start); start > offset {
			if breaks := strings.Count(result.Code[offset:start], "\n"); breaks > 0 {
				line, firstOfLine = line+breaks, len(found)
			}
			offset = start
		}
		for _, at := range [...]uint64{token.Address, token.Target} {
			mention := analysis.Mention{Line: line, Address: address(at)}
			if at != 0 && !slices.Contains(found[firstOfLine:], mention) {
				found = append(found, mention)
			}
		}
	}
	return found
}
