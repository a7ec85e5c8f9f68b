package diff

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"rea/internal/analysis"
	"rea/internal/base/textdiff"
	"rea/internal/study/match"
)

const sameInstructions = "The same instructions lead to another variable or function."

// word matches a string literal, which is kept as it is, or an identifier with any dot before it.
var word = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:\.\.\.|\.)?[\pL\pN\pM_$]+`)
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
func (p *pairing) diff(ctx context.Context, a, b *match.Function) (*Alignment, error) {
	shown, err := p.pseudocodeDiff(ctx, p.old.Plain, p.new.Plain, a, b)
	if err != nil {
		return nil, err
	}
	// The analyst's variables and types read better, unless one build alone has them.
	if p.old.Annotated != p.old.Plain || p.new.Annotated != p.new.Plain {
		annotated, err := p.pseudocodeDiff(ctx, p.old.Annotated, p.new.Annotated, a, b)
		if err == nil && annotated.size() <= shown.size() && (annotated.size() > 0) == (shown.size() > 0) {
			shown = annotated
		}
	}
	if a == nil || b == nil {
		return shown, nil
	}
	oldCode, _ := p.Old.Code(ctx, a)
	newCode, _ := p.New.Code(ctx, b)
	switch {
	case shown.size() > 0:
		shown.addDetached(p.Old.TellingDetached(ctx, a), p.New.TellingDetached(ctx, b))
		if slices.Equal(oldCode, newCode) {
			shown.Remark = sameInstructions
		}
	case slices.Equal(oldCode, newCode):
		shown = align(shown.Old, shown.New, textdiff.Edits(shown.Old, shown.New))
		shown.Remark = sameInstructions
	default:
		shown = align(oldCode, newCode, textdiff.Edits(oldCode, newCode))
		shown.Remark = "The pseudocode differs in names at most. Its instructions:"
	}
	return shown, nil
}

func (p *pairing) pseudocodeDiff(
	ctx context.Context, older, newer *analysis.Program, a, b *match.Function,
) (*Alignment, error) {
	before, err := p.lines(ctx, older, p.Old, a)
	if err != nil {
		return nil, err
	}
	after, err := p.lines(ctx, newer, p.New, b)
	if err != nil {
		return nil, err
	}
	if p.New.Language() == "" {
		return p.alignC(before, after), nil
	}
	masked := align(before, after, textdiff.Edits(p.keys(before, nil), p.keys(after, nil)))
	// Where few short names differ, the minifier has not chosen them anew, and each one counts.
	const fewLines = 4
	exact := align(before, after, textdiff.Edits(before, after))
	if masked.size() == 0 || p.New.Language() == "javascript" && exact.size() <= masked.size()+fewLines {
		return exact, nil
	}
	return masked, nil
}

// alignC compares the C of two native functions. Of the made-up names, those that mean the same in both builds count.
func (p *pairing) alignC(before, after []string) *Alignment {
	p.rename(before, p.oldNames)
	p.rename(after, p.newNames)
	oldKept, newKept := p.globals()
	for _, name := range sharedParameters(before, after) {
		oldKept[name], newKept[name] = name, name
	}
	return align(before, after, textdiff.Edits(p.keys(before, oldKept), p.keys(after, newKept)))
}

// sharedParameters lists the parameters of two C functions, if both have the same. Those
// are numbered by position, so the use of another is a change.
func sharedParameters(before, after []string) []string {
	parameters := func(lines []string) []string {
		i := slices.IndexFunc(lines, func(line string) bool { return strings.HasSuffix(line, ") {") })
		if i < 0 {
			return nil
		}
		return parameter().FindAllString(lines[i], -1)
	}
	if names := parameters(before); slices.Equal(names, parameters(after)) {
		return names
	}
	return nil
}

var parameter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\ba[0-9]+\b`) })

// globals gives the unnamed variables that are known in both builds one key each, by their names in pseudocode.
func (p *pairing) globals() (before, after map[string]string) {
	before, after = map[string]string{}, map[string]string{}
	for from, to := range p.Variables() {
		key := fmt.Sprintf("g_%x", uint64(to))
		before[fmt.Sprintf("g_%x", uint64(from))], after[key] = key, key
	}
	return before, after
}

// lines returns a function's pseudocode. The functions nested in it have diffs of their own, so each shrinks to a line.
func (p *pairing) lines(
	ctx context.Context, target *analysis.Program, build *match.Build, f *match.Function,
) ([]string, error) {
	if f == nil {
		return nil, nil
	}
	code, err := target.Decompile(ctx, f.Entry)
	if err != nil {
		return nil, err
	}
	lines := textdiff.Lines(code.Code)
	switch language := target.Header().Language; {
	case code.Fallback:
		return build.Code(ctx, f) // a listing is full of addresses
	case language == "":
		return statementsOf(lines), nil
	case language != "javascript":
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

// statementsOf returns the lines of C without comments and declarations.
func statementsOf(lines []string) (kept []string) {
	for _, line := range lines {
		code := withoutComment(line)
		if onlyComment := code == "" && line != ""; !onlyComment && !declares(code) {
			kept = append(kept, code)
		}
	}
	return kept
}

// rename spells each function in one build's code as the diff does.
func (p *pairing) rename(lines []string, functions map[string]*match.Function) {
	for i, line := range lines {
		lines[i] = word().ReplaceAllStringFunc(line, func(w string) string {
			// A variable may have a function's name, but it is not called.
			if f := functions[w]; f != nil && (strings.Contains(line, w+"(") || f.Symbol == "") {
				return p.newName(f)
			}
			return w
		})
	}
}

func (p *pairing) keys(lines []string, kept map[string]string) []string {
	minified := p.New.Language() == "javascript"
	keys := slices.Clone(lines)
	for i, line := range lines {
		if strings.HasPrefix(line, "//") {
			line, _, _ = strings.Cut(line, ", token ") // of .NET metadata, which any insertion renumbers
		}
		keys[i] = word().ReplaceAllStringFunc(strings.TrimSpace(line), func(w string) string {
			if key := kept[w]; key != "" {
				return key
			}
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
