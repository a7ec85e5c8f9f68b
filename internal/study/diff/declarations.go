package diff

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/textdiff"
	"rea/internal/study/match"
)

// dataChanges returns what differs outside the functions of two programs.
func (p *pairing) dataChanges(ctx context.Context, at Heading) ([]*Change, error) {
	var changes []*Change
	for _, datum := range p.Data(ctx) {
		changes = append(changes, p.dataChange(ctx, at, datum))
	}
	before, err := declarationsOf(ctx, p.old.Plain)
	if err != nil {
		return nil, err
	}
	after, err := declarationsOf(ctx, p.new.Plain)
	if err != nil {
		return nil, err
	}
	p.addEntryPoint(before, after)
	p.overlookListedExports(before, after)
	names := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if c := declarationChange(at, before[name], after[name]); c != nil {
			changes = append(changes, c)
		}
	}
	return changes, nil
}

func declarationsOf(ctx context.Context, target *analysis.Program) (map[string]analysis.Declaration, error) {
	byName := map[string]analysis.Declaration{}
	declarer, ok := target.Engine.(analysis.Declarer)
	if !ok {
		return byName, nil
	}
	all, err := declarer.Declarations(ctx)
	for _, d := range all {
		d.Lines = slices.Concat(byName[d.Name].Lines, d.Lines)
		byName[d.Name] = d
	}
	return byName, err
}

// addEntryPoint declares where each program starts, if that is another function.
func (p *pairing) addEntryPoint(before, after map[string]analysis.Declaration) {
	const name = "entry point"
	a, b := p.Old.At(p.old.Plain.Header().Entry), p.New.At(p.new.Plain.Header().Entry)
	startsElsewhere := b != nil && p.partner[a] != nil && p.partner[a] != b
	if p.New.Language() == "" && startsElsewhere {
		before[name] = analysis.Declaration{Name: name, Lines: []string{p.newName(a)}}
		after[name] = analysis.Declaration{Name: name, Lines: []string{b.Name}}
	}
}

// overlookListedExports drops the exports whose coming, going or renaming is listed with their function.
func (p *pairing) overlookListedExports(before, after map[string]analysis.Declaration) {
	const name = "exports"
	listed := map[string]bool{}
	for _, f := range slices.Concat(p.Added, p.Removed) {
		listed[f.Symbol] = true
	}
	for _, doubt := range p.Unresolved {
		listed[doubt.Old.Symbol], listed[doubt.New.Symbol] = true, true
	}
	for _, pair := range p.Pairs {
		if pair.Changed && pair.Old.Symbol != pair.New.Symbol && pair.Old.Exported && pair.New.Exported {
			listed[pair.Old.Symbol], listed[pair.New.Symbol] = true, true
		}
	}
	for _, side := range []map[string]analysis.Declaration{before, after} {
		if d, ok := side[name]; ok {
			d.Lines = slices.DeleteFunc(d.Lines, func(symbol string) bool { return listed[symbol] })
			side[name] = d
		}
	}
}

// declarationChange returns nil if there is nothing to tell. A declaration that a build lacks has no name.
func declarationChange(at Heading, a, b analysis.Declaration) *Change {
	at.Data = cmp.Or(a.Name, b.Name)
	switch {
	case a.Name != "" && b.Name != "":
		at.Status = Changed
		if slices.Equal(a.Lines, b.Lines) {
			return nil
		}
	case a.HasCode || b.HasCode:
		return nil
	case a.Name == "":
		at.Status = Added
	default:
		at.Status = Removed
	}
	c := &Change{Heading: at, weight: functionWeight, Render: func(context.Context) (*Alignment, error) {
		return align(a.Lines, b.Lines, textdiff.Edits(a.Lines, b.Lines)), nil
	}}
	if a.Incidental || b.Incidental {
		c.weight = fileWeight
	}
	return c
}

func (p *pairing) dataChange(ctx context.Context, at Heading, datum match.Datum) *Change {
	name, _ := p.new.Plain.NameAt(ctx, datum.To)
	at.Status, at.Data = Changed, cmp.Or(name, "data")
	at.Old, at.New = datum.From.String(), datum.To.String()
	switch {
	case datum.Old == nil:
		at.Status, at.Old = Added, ""
	case datum.New == nil:
		at.Status, at.New = Removed, ""
	}
	c := &Change{Heading: at, weight: functionWeight, Render: func(context.Context) (*Alignment, error) {
		return align(datum.Old, datum.New, textdiff.Edits(withoutOffsets(datum.Old), withoutOffsets(datum.New))), nil
	}}
	switch {
	case datum.Code:
		c.Data, c.Note = "code in "+datum.Section, "outside every known function"
	case datum.Section != "":
		c.Data, c.weight = "data in "+datum.Section, fileWeight
		c.Note = "what no unchanged function leads to, so it is compared in the order of the file"
	case datum.User == nil:
		c.Note = "data with this symbol, or that it leads to"
	case datum.Indirect:
		c.Note = "data that " + datum.User.Name + " reaches through other data"
	default:
		c.Note = "data that " + datum.User.Name + " uses"
	}
	return c
}

// withoutOffsets keeps an entry that was inserted into a table from changing every row after it.
func withoutOffsets(rows []string) []string {
	keys := make([]string, len(rows))
	for i, row := range rows {
		_, keys[i], _ = strings.Cut(row, ": ")
	}
	return keys
}

// remainder says how two programs differ when no function, data or declaration does.
func (p *pairing) remainder(ctx context.Context) string {
	switch p.New.Language() {
	case "javascript":
		return "no function changed; only layout, comments, the spelling of literals and the names of variables differ"
	case "":
		const nothing = "no function changed, nor any data; "
		if sections := p.differingSections(ctx); sections != nil {
			return nothing + "addresses, padding or the linker's tables differ in " + strings.Join(sections, ", ")
		}
		return nothing + differingBytes(p.old.Data, p.new.Data) +
			", in what is not loaded: headers, symbols, debug data, a signature, or words that the loader overwrites"
	}
	return "no function changed, nor any declaration or resource; " + differingBytes(p.old.Data, p.new.Data) +
		", in headers, the order of tables, generated names, debug data or a signature"
}

func differingBytes(a, b []byte) string {
	if len(a) != len(b) {
		return fmt.Sprintf("the file has %d bytes, formerly %d", len(b), len(a))
	}
	count, first := 0, 0
	for i := len(a) - 1; i >= 0; i-- {
		if a[i] != b[i] {
			count, first = count+1, i
		}
	}
	if count == 1 {
		return fmt.Sprintf("the byte at offset %#x differs", first)
	}
	return fmt.Sprintf("%d bytes differ, the first at offset %#x", count, first)
}

// differingSections names the parts of two images whose bytes differ.
func (p *pairing) differingSections(ctx context.Context) (names []string) {
	contents := func(target *analysis.Program, build *match.Build) map[string][]byte {
		byName := map[string][]byte{}
		for _, s := range build.Sections() {
			data, _ := target.Read(ctx, s.Start, int(s.Stored))
			byName[s.Name] = append(byName[s.Name], data...)
		}
		return byName
	}
	before, after := contents(p.old.Plain, p.Old), contents(p.new.Plain, p.New)
	for _, s := range slices.Concat(p.New.Sections(), p.Old.Sections()) {
		if !slices.Equal(before[s.Name], after[s.Name]) && !slices.Contains(names, s.Name) {
			names = append(names, s.Name)
		}
	}
	return names
}
