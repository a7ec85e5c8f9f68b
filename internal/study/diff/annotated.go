package diff

import (
	"context"
	"strings"

	"rea/internal/analysis"
	"rea/internal/study/match"
)

// An analyst's work on one build is no difference between the builds. So functions are paired
// and compared without annotations, and the names are put back afterwards.

// pairPlain pairs two versions as their files have them, and names each pair as the analyst did in either build.
func pairPlain(ctx context.Context, older, newer *Version) (*pairing, error) {
	plain := func(v *Version) match.Input { return match.Input{Program: v.Plain, Path: v.Path, Provider: v.Provider} }
	result, err := match.Programs(ctx, plain(older), plain(newer))
	if err != nil {
		return nil, err
	}
	p := &pairing{Result: result, old: older, new: newer, partner: map[*match.Function]*match.Function{}}
	p.oldNames, p.newNames = giveNames(p.Old, older.Notes), giveNames(p.New, newer.Notes)
	for _, pair := range p.Pairs {
		p.partner[pair.Old] = pair.New
		oldGiven, newGiven := older.Notes.Addresses[pair.Old.Entry].Name, newer.Notes.Addresses[pair.New.Entry].Name
		if oldGiven != "" && newGiven == "" && pair.New.Unnamed() {
			pair.New.Name = oldGiven
		}
	}
	return p, nil
}

// giveNames renames a build's functions as its annotations do, and returns them by each name that pseudocode may have for them.
func giveNames(build *match.Build, notes *analysis.Annotations) map[string]*match.Function {
	byName := map[string]*match.Function{}
	note := func(f *match.Function) {
		// Overloads and static functions share names, and then a name says nothing.
		if other, taken := byName[f.Name]; taken && other != f {
			byName[f.Name] = nil
		} else {
			byName[f.Name] = f
		}
	}
	for _, f := range build.Functions {
		note(f)
		if given := notes.Addresses[f.Entry].Name; given != "" {
			f.Name = given
			note(f)
		}
	}
	return byName
}

// withoutComment cuts a line of C at its comment: the analyst's, or a mark of the decompiler's.
func withoutComment(line string) string {
	var quote byte
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case strings.HasPrefix(line[i:], "//"):
			return strings.TrimRight(line[:i], " ")
		}
	}
	return line
}
