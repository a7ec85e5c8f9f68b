package ssa_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rea/internal/format/image"
	"rea/internal/native/ir"
	"rea/internal/native/nativetest"
	"rea/internal/native/ssa"
)

func x64(code string) nativetest.Source   { return nativetest.One(image.X8664, code) }
func x86(code string) nativetest.Source   { return nativetest.One(image.X86, code) }
func arm64(code string) nativetest.Source { return nativetest.One(image.ARM64, code) }

// importing returns source with imports, the first of which has the slot at 0x404000.
func importing(source nativetest.Source, names ...string) nativetest.Source {
	source.Imports = names
	return source
}

// withConstants returns source with read-only data at 0x402000.
func withConstants(source nativetest.Source, data string) nativetest.Source {
	source.Constants = data
	return source
}

// around runs the pipeline up to a pass's first place in it. It returns the text without that pass, and with it.
func around(t *testing.T, pass string, source nativetest.Source) (without, with string) {
	t.Helper()
	at := slices.IndexFunc(ssa.Passes, func(p ssa.Pass) bool { return p.Name == pass })
	if at < 0 {
		t.Fatalf("no pass is named %s", pass)
	}
	return text(nativetest.SSA(t, source, ssa.Passes[:at])), text(nativetest.SSA(t, source, ssa.Passes[:at+1]))
}

// gives checks that the text holds want after the pass, and that it does not when the pass is left out.
func gives(t *testing.T, pass string, source nativetest.Source, want string) {
	t.Helper()
	without, with := around(t, pass, source)
	if !holds(with, want) {
		t.Errorf("%s should give %q. It made\n%s\nof\n%s", pass, want, with, without)
	}
	if holds(without, want) {
		t.Errorf("%q needs no %s:\n%s", want, pass, without)
	}
}

// keeps checks that the text holds want both before the pass and after it.
func keeps(t *testing.T, pass string, source nativetest.Source, want string) {
	t.Helper()
	without, with := around(t, pass, source)
	if !holds(without, want) || !holds(with, want) {
		t.Errorf("%s should keep %q. It made\n%s\nof\n%s", pass, want, with, without)
	}
}

// holds is strings.Contains, with every run of white space taken for one space.
func holds(text, part string) bool {
	plain := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	return strings.Contains(plain(text), plain(part))
}

// text lists f briefly. A value with one use in its block is written inside its user, if it is pure or Inlined.
// The others are v1, v2 and so on, or x0, x1 and so on once they have variables. A digit after an operation
// is its size, p0 is a parameter and &-8 is an address in the frame.
func text(f *ssa.Func) string {
	p := printer{f: f, users: f.Users(), names: map[*ssa.Value]string{}}
	f.Each(p.name)
	var s strings.Builder
	for _, b := range f.Blocks {
		fmt.Fprintf(&s, "b%d:\n", b.ID)
		for _, v := range slices.Concat(b.Phis, b.Values) {
			if name := p.names[v]; name != "" {
				fmt.Fprintf(&s, "  %s = %s\n", name, p.operation(v))
			} else if !p.isNested(v) {
				fmt.Fprintf(&s, "  %s\n", p.operation(v))
			}
		}
		fmt.Fprintf(&s, "  %s\n", p.ending(b))
	}
	if len(f.Frame.Regions) > 0 {
		fmt.Fprintf(&s, "regions %v\n", f.Frame.Regions)
	}
	return s.String()
}

type printer struct {
	f     *ssa.Func
	users [][]*ssa.Value
	names map[*ssa.Value]string
}

func (p printer) isNested(v *ssa.Value) bool {
	if v.Inlined || v.Uses != 1 || !v.IsPure() {
		return v.Inlined
	}
	users := p.users[v.ID]
	if len(users) == 0 {
		return slices.Contains(v.Block.Control, v)
	}
	return users[0].Block == v.Block && users[0].Op != ssa.Phi
}

func (p printer) name(v *ssa.Value) {
	switch {
	case v.Uses == 0 || p.isNested(v):
	case p.f.Variables != nil:
		p.names[v] = fmt.Sprint("x", v.Var)
	default:
		p.names[v] = fmt.Sprint("v", len(p.names)+1)
	}
}

func (p printer) operands(values []*ssa.Value) string {
	var list []string
	for _, v := range values {
		list = append(list, p.operand(v))
	}
	return "(" + strings.Join(list, ", ") + ")"
}

func (p printer) operand(v *ssa.Value) string {
	switch {
	case p.names[v] != "":
		return p.names[v]
	case v.Block != nil:
		return p.operation(v)
	case v.IsConst():
		return fmt.Sprint(v.Int())
	case v.Op == ssa.Param:
		return fmt.Sprint("p", v.Imm)
	case v.Op == ssa.Local:
		return fmt.Sprint("&", v.Int())
	case v.Op == ssa.Import:
		return p.f.Program.Image.Imports[v.Imm].Name
	case v.Op == ir.Undef:
		return "?"
	}
	return fmt.Sprintf("%s[%#x]", v.OpName(), v.Imm)
}

func (p printer) operation(v *ssa.Value) string {
	s := v.OpName()
	if v.Size != 0 {
		s += fmt.Sprint(v.Size)
	}
	if v.Text != "" {
		s += fmt.Sprintf("[%q]", v.Text)
	} else if v.Imm != 0 {
		s += fmt.Sprintf("[%d]", v.Imm)
	}
	s += p.operands(v.Args)
	if v.Op == ir.Call && len(v.Call.Params) > 0 && v.Call.Params[0].IsResultAddress() {
		s += fmt.Sprintf(" gives %d bytes", v.Call.Params[0].Whole.Size)
	}
	return s
}

func (p printer) ending(b *ssa.Block) string {
	s := b.Kind.String()
	if b.Kind != ssa.Goto {
		s += p.operands(b.Control)
	}
	for i, succ := range b.Succs {
		if b.Kind == ssa.Switch {
			s += fmt.Sprint(" ", b.Cases[i])
		}
		s += fmt.Sprint(" b", succ.ID)
	}
	return s
}
