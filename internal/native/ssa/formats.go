package ssa

import (
	"slices"
	"strings"

	"rea/internal/native/ir"
	"rea/internal/native/proto"
	"rea/internal/native/types/decl"
)

// formatOf returns the constant text behind a call's argument, looking through gettext.
func (f *Func) formatOf(call *Value, index int, stored map[int]*Value) (string, bool) {
	v := call.Args[1+index]
	if p := call.Call.Params[index]; p.IsStack() && stored[p.Offset()] != nil {
		v = stored[p.Offset()]
	}
	if v.Op == Result {
		inner := v.Args[0]
		if c := inner.Call; c.Import != nil && strings.HasSuffix(c.Import.Name, "gettext") && len(c.Params) > 0 {
			// The text is the one argument of gettext, and the second of dgettext and dcgettext.
			v = inner.Args[min(2, len(c.Params))].resolved()
		}
	}
	if v.Op != ir.Addr {
		return "", false
	}
	return call.Call.Prototype.FormatAt(f.Program.Image, v.Imm)
}

// applyFormat gives a call such as printf("%d", n) just the arguments that its format asks for.
// It reports false if the format is unknown.
func (f *Func) applyFormat(call, sp *Value, stored map[int]*Value) bool {
	c := call.Call
	p := c.Prototype
	named := len(p.Params)
	if p.Format() == decl.NoFormat {
		return false
	}
	format, ok := f.formatOf(call, named-1, stored)
	if !ok {
		return false
	}
	arguments, ok := p.FormatArguments(format)
	if !ok {
		return false
	}
	guessed, values := slices.Clone(c.Params[named:]), slices.Clone(call.Args[1+named:])
	c.Params = c.Params[:named]
	call.Args = call.Args[:1+named]
	for _, s := range arguments {
		i := slices.IndexFunc(guessed, func(g proto.Scalar) bool { return g.Reg() == s.Reg() })
		switch {
		case s.IsStack():
			f.addStackArgument(call, s, sp)
		case i >= 0:
			call.addArgument(s, f.resize(values[i], s.Size))
		default:
			call.addArgument(s, f.undef(s.Size))
		}
	}
	return true
}

// seemsToMatchFormat reports whether a variadic function that is not known to take a format is given
// one, with as many conversions as there are arguments after it.
func (f *Func) seemsToMatchFormat(call *Value, stored map[int]*Value) bool {
	c := call.Call
	named := len(c.Prototype.Params)
	if !c.Prototype.Variadic || named == 0 {
		return false
	}
	format, ok := f.formatOf(call, named-1, stored)
	conversions := strings.Count(strings.ReplaceAll(format, "%%", ""), "%")
	widths := strings.Count(format, "%*") + strings.Count(format, ".*")
	return ok && conversions+widths == len(c.Params)-named
}

// countByFormat returns how many arguments a call has at most. A variadic function's last named argument
// is usually a format in the style of printf's.
func (f *Func) countByFormat(call *Value, stored map[int]*Value) int {
	c := call.Call
	named := len(c.Prototype.Params)
	if !c.Prototype.Variadic || named == 0 {
		return len(c.Params)
	}
	format, ok := f.formatOf(call, named-1, stored)
	// A single word is more likely a name, as in execl("sh", ...).
	if !ok || !strings.ContainsAny(format, "% ") {
		return len(c.Params)
	}
	return named + strings.Count(format, "%") + strings.Count(format, "*")
}
