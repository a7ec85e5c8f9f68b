package versions

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"rea/internal/analysis"
	"rea/internal/match"
	"rea/internal/session"
	"rea/internal/textdiff"
)

const contextLines = 3

// An alignment is two texts, and the edits that turn the old one into the new.
type alignment struct {
	Remark string   `json:"remark,omitzero"`
	Old    []string `json:"old"`
	New    []string `json:"new"`
	Edits  []edit   `json:"edits"`
}

// An edit is a textdiff.Edit in a reply. Lines count from 0, and the ends are exclusive.
type edit struct {
	Old    int `json:"old_start"`
	OldEnd int `json:"old_end"`
	New    int `json:"new_start"`
	NewEnd int `json:"new_end"`
}

func align(before, after []string, edits []textdiff.Edit) *alignment {
	a := &alignment{Old: before, New: after}
	for _, e := range edits {
		a.Edits = append(a.Edits, edit(e))
	}
	return a
}

func (a *alignment) unified() string {
	edits := make([]textdiff.Edit, len(a.Edits))
	for i, e := range a.Edits {
		edits[i] = textdiff.Edit(e)
	}
	return strings.TrimPrefix(a.Remark+"\n", "\n") + textdiff.Unified(a.Old, a.New, edits, contextLines)
}

// word matches a string literal, which is kept as it is, or an identifier with any dot before it.
var word = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:\.\.\.|\.)?[\w$]+`)
})

// madeUp matches the names that analysis derives from an address or a count.
var madeUp = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:g|data|loc|unk|off|local|stack|label|table|IL)_[0-9a-fA-F_]+|(?:DAT|LAB|PTR)_\w+|s[0-9a-f]+(?:_[0-9]+)?|[a-z]{1,3}(?:Var)?[0-9]+|[i-n])$`)
})

// declaration matches a line of C that only declares: an inferred struct, or locals. Those
// are renumbered by any change, and would bury it.
var declaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^struct \w+ \{.*\};$|^\s+(?:struct |unsigned |const |long )*\w+ \**\w+(?:\[\d+\])?(?:, \**\w+(?:\[\d+\])?)*;$`)
})

func declares(line string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	return first != "return" && first != "goto" && first != "else" && declaration().MatchString(line)
}

// diff compares the pseudocode of two functions, of which one may be nil. Lines that differ
// only in made-up names count as equal.
func (p *pairing) diff(ctx context.Context, a, b *match.Function) (*alignment, error) {
	before, err := p.lines(ctx, p.old, a)
	if err != nil {
		return nil, err
	}
	after, err := p.lines(ctx, p.new, b)
	if err != nil {
		return nil, err
	}
	if p.New.Language() == "" {
		p.rename(before)
	}
	edits := textdiff.Edits(p.keys(before), p.keys(after))
	if edits == nil && p.New.Language() != "" {
		edits = textdiff.Edits(before, after)
	}
	if edits == nil && a != nil && b != nil {
		oldCode, _ := p.Old.Code(ctx, a)
		newCode, _ := p.New.Code(ctx, b)
		if slices.Equal(oldCode, newCode) {
			names := align(before, after, textdiff.Edits(before, after))
			names.Remark = "The same instructions lead to another variable or function."
			return names, nil
		}
		instructions := align(oldCode, newCode, textdiff.Edits(oldCode, newCode))
		instructions.Remark = "The pseudocode differs in names at most. Its instructions:"
		return instructions, nil
	}
	return align(before, after, edits), nil
}

// lines returns a function's pseudocode. The functions nested in it have diffs of their own, so each shrinks to a line.
func (p *pairing) lines(ctx context.Context, target *session.Target, f *match.Function) ([]string, error) {
	if f == nil {
		return nil, nil
	}
	code, err := target.Decompile(ctx, f.Entry)
	if err != nil {
		return nil, err
	}
	lines := textdiff.Lines(code.Code)
	if language := target.Header().Language; language == "" {
		return slices.DeleteFunc(lines, declares), nil
	} else if language != "javascript" {
		return lines, nil
	}
	var kept []string
	folding := false
	for i, line := range lines {
		inner, placed := target.Nested(ctx, f.Entry, code, i)
		switch {
		case inner == nil && (placed || !folding):
			kept, folding = append(kept, line), false
		case !folding:
			kept, folding = append(kept, line[:len(line)-len(strings.TrimLeft(line, " \t"))]+"..."), true
		}
	}
	return kept, nil
}

// rename spells the unnamed functions in old code as the new build does.
func (p *pairing) rename(lines []string) {
	for i, line := range lines {
		lines[i] = word().ReplaceAllStringFunc(line, func(w string) string {
			_, digits, _ := strings.Cut(w, "_")
			if at, ok := analysis.ParseAddress(digits); ok && p.Old.At(at) != nil && p.Old.At(at).Name == w {
				return p.newName(p.Old.At(at))
			}
			return w
		})
	}
}

func (p *pairing) keys(lines []string) []string {
	minified := p.New.Language() == "javascript"
	keys := slices.Clone(lines)
	for i, line := range lines {
		if strings.HasPrefix(line, "//") {
			line, _, _ = strings.Cut(line, ", token ") // of .NET metadata, which any insertion renumbers
		}
		keys[i] = word().ReplaceAllStringFunc(strings.TrimSpace(line), func(w string) string {
			name := strings.TrimPrefix(w, "...")
			short := len(name) <= 2 && !strings.ContainsAny(name[:1], `"'.0123456789`) && !slices.Contains([]string{"if", "in", "of", "do"}, name)
			if minified && short || !minified && madeUp().MatchString(w) {
				return w[:len(w)-len(name)] + "_"
			}
			return w
		})
	}
	return keys
}
