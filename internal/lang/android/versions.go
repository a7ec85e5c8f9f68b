package android

import (
	"context"
	"maps"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/lang/android/dex"
)

// Declarations implements analysis.Declarer.
func (p Program) Declarations(ctx context.Context) (all []analysis.Declaration, _ error) {
	for _, c := range p.Code().Classes {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		all = append(all, analysis.Declaration{Name: c.Type.Java(), Lines: p.classLines(c), HasCode: len(c.Methods) > 0})
	}
	table, byType := p.Resources(), map[string][]string{}
	for _, r := range table.All() {
		for i := range r.Variants {
			v := &r.Variants[i]
			byType[r.Type] = append(byType[r.Type], strings.TrimSpace(r.Name+" "+v.Config)+" = "+table.Describe(r, v))
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(byType)) {
		slices.Sort(byType[kind])
		all = append(all, analysis.Declaration{Name: "resources of type " + kind, Lines: byType[kind]})
	}
	return all, nil
}

func (p Program) classLines(c *dex.Class) []string {
	lines := append(c.Annotations(nil), c.Declaration())
	values := c.StaticValues()
	for i, field := range c.Fields {
		text := field.Declaration()
		if i < len(values) {
			text += p.initialValue(values[i])
		}
		lines = append(append(lines, c.Annotations(field)...), text)
	}
	return lines
}

// initialValue gives nothing for a zero, which a file stores only if a later field has a value.
func (p Program) initialValue(v dex.Value) string {
	if name := p.resourceName(v.Bits); v.Kind == dex.IntValue && name != "" {
		return " = " + name
	}
	if slices.Contains([]string{"0", "0L", "0.0", "0.0f", `'\0'`, "false", "null"}, v.Text) {
		return ""
	}
	return " = " + v.Text
}
