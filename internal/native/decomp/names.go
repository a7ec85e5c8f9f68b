package decomp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"rea/internal/format/image"
	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/ssa"
	"rea/internal/native/tidy"
	"rea/internal/native/types/ctype"
)

// maxIdentifier keeps a demangled template from filling the screen.
const maxIdentifier = 96

// spellOut keeps what punctuation says in a C++ name, and drops the standard libraries' inline namespaces.
var spellOut = strings.NewReplacer("::__cxx11::", "::", "::__1::", "::", "::~", "::destroy_", "operator<<", "operator_shl", "operator>>", "operator_shr",
	"operator==", "operator_eq", "operator!=", "operator_ne", "operator[]", "operator_index", "operator()", "operator_call", "operator=", "operator_assign")

// Identifier makes any name a C identifier. Letters of every script stay.
func Identifier(name string) string {
	var s strings.Builder
	gap, length := false, 0
	for _, r := range spellOut.Replace(name) {
		if !ctype.InIdentifier(r) {
			gap = true
			continue
		}
		if gap && length > 0 {
			s.WriteByte('_')
			length++
		}
		s.WriteRune(r)
		gap = false
		length++
		if length >= maxIdentifier {
			break
		}
	}
	return ctype.Usable(s.String())
}

// ImportName returns the name by which pseudocode knows an import. No other import, function or object has it.
func (d *Decompiler) ImportName(symbol string) string {
	d.identifiers()
	if name := d.importNames[symbol]; name != "" {
		return name
	}
	return symbolIdentifier(symbol)
}

// nameImports numbers the imports whose identifiers are taken. Those that are spelled as in the file choose first.
func (d *Decompiler) nameImports() {
	d.importNames = map[string]string{}
	taken := map[string]int{}
	for _, imported := range d.Program.Image.Imports {
		if Identifier(imported.Name) == imported.Name && !strings.HasPrefix(imported.Name, "_Z") {
			taken[imported.Name] = 1
		}
	}
	for _, imported := range d.Program.Image.Imports {
		stem := symbolIdentifier(imported.Name)
		if stem == imported.Name || d.importNames[imported.Name] != "" {
			continue
		}
		name := stem
		for taken[name] > 0 || d.names[name] > 0 {
			taken[stem]++
			name = fmt.Sprintf("%s_%d", stem, taken[stem])
		}
		d.importNames[imported.Name], taken[name] = name, 1
	}
}

func symbolIdentifier(symbol string) string {
	if plain, err := demangle.ToString(symbol, demangle.NoParams, demangle.NoTemplateParams); err == nil {
		// Overloads share a plain name, so a few digits of the mangled one tell them apart.
		var hash uint32
		for _, c := range []byte(symbol) {
			hash = hash*31 + uint32(c)
		}
		return fmt.Sprintf("%s_%03x", Identifier(plain), hash&0xfff)
	}
	return Identifier(strings.TrimPrefix(strings.TrimPrefix(symbol, "__isoc99_"), "__isoc23_"))
}

// identifiers counts how many of the program's functions and objects have each C name.
func (d *Decompiler) identifiers() map[string]int {
	d.namesOnce.Do(func() {
		d.names = map[string]int{}
		for _, fn := range d.Program.Functions() {
			if fn.Import() == nil && !fn.Thunk().Exists() && fn.Symbol() != "" || fn.Name() == "main" {
				d.names[Identifier(fn.Name())]++
			}
		}
		var last *image.Symbol
		for i, s := range d.Program.Image.Symbols {
			if s.Kind == image.Object && (last == nil || last.Address != s.Address) {
				last = &d.Program.Image.Symbols[i]
				d.names[Identifier(d.Program.DataName(s.Address))]++
			}
		}
		d.nameImports()
	})
	return d.names
}

func (d *Decompiler) defines(name string) bool { return d.identifiers()[name] > 0 }

func (d *Decompiler) unique(name string, address uint64) string {
	if name = Identifier(name); d.identifiers()[name] > 1 {
		return fmt.Sprintf("%s_%x", name, address)
	}
	return name
}

// givenName returns the C name of what the user has named. Names such as a.b and a-b give one identifier, so the address tells them apart.
func (d *Decompiler) givenName(notes Annotations, address uint64) string {
	given := notes.Name(address)
	name := Identifier(given)
	if name != given && (d.defines(name) || notes.Bearers(name) > 1) {
		return fmt.Sprintf("%s_%x", name, address)
	}
	return name
}

// FunctionName returns the C name of fn.
func (d *Decompiler) FunctionName(fn program.Function, notes Annotations) string {
	switch {
	case notes != nil && notes.Name(fn.Entry()) != "":
		return d.givenName(notes, fn.Entry())
	case fn.Import() != nil || fn.Thunk().Exists() && !fn.Exported() && !strings.HasPrefix(fn.Name(), "sub_"):
		return fmt.Sprintf("%s_%x", Identifier(fn.Name()), fn.Entry())
	}
	return d.unique(fn.Name(), fn.Entry())
}

// resultNames suggests names for the results of well-known functions.
var resultNames = map[string]string{
	"strlen": "len", "strnlen": "len", "wcslen": "len", "fopen": "file", "fopen64": "file", "fdopen": "file", "open": "fd",
	"open64": "fd", "openat": "fd", "socket": "fd", "opendir": "dir", "__errno_location": "errno_ptr", "fork": "pid",
	"__ctype_b_loc": "ctype_table", "__ctype_toupper_loc": "upper_table", "__ctype_tolower_loc": "lower_table",
}

// keyVariables identifies each local by the first instruction that gives it a value. Its number
// would not do: a new prototype can turn v1 into p1, and a name must not move to the next one.
func (g *generator) keyVariables() {
	uses := map[string]int{}
	rank := func(x *ssa.Value) int { return either(x.PC == 0, 2, either(x.Op == ssa.Phi, 1, 0)) }
	for i, v := range g.variables {
		if v == nil || v.ID != "" || i >= len(g.f.Variables) {
			continue
		}
		values := g.f.Variables[i].Values
		first := values[0]
		for _, x := range values {
			if rank(x) < rank(first) || rank(x) == rank(first) && x.PC < first.PC {
				first = x
			}
		}
		v.Key = fmt.Sprintf("%s@%#x", v.Register, first.PC)
		if uses[v.Key]++; uses[v.Key] > 1 {
			v.Key += fmt.Sprintf(".%d", uses[v.Key])
		}
	}
}

// nameVariables gives each variable its ID, in order of appearance, and then any
// better name. IDs never depend on those names, so renaming one moves no other.
func (g *generator) nameVariables() {
	variables := slices.Clone(g.out.Params)
	seen := map[*csyntax.Var]bool{}
	for _, v := range variables {
		seen[v] = true
	}
	csyntax.WalkExprs(g.out.Body, func(e *csyntax.Expr) {
		if e.Var != nil && !seen[e.Var] {
			seen[e.Var], variables = true, append(variables, e.Var)
		}
	})
	taken := map[string]bool{g.out.Name: true}
	for _, s := range g.out.Symbols {
		taken[s.Name] = true
	}
	fresh := func(stem string, numbered bool) string {
		name := either(numbered, "", stem)
		for n := max(g.counts[stem], either(numbered, 1, 2)); name == "" || taken[name]; n++ {
			name, g.counts[stem] = fmt.Sprint(stem, either(!numbered && len(stem) > 1, "_", ""), n), n
		}
		taken[name] = true
		return name
	}
	suggested := g.suggestNames()
	counters, letters := tidy.Counters(g.out.Body), "ijkmn"
	for _, v := range variables {
		switch {
		case v.ID != "":
			v.ID = fresh(v.ID, false)
		case counters[v] && letters != "":
			v.ID, letters = fresh(letters[:1], false), letters[1:]
		case counters[v]:
			v.ID = fresh("i", false)
		default:
			v.ID = fresh(either(v.Type.Kind == ctype.Pointer, "p", "v"), true)
		}
	}
	// The user's names go first, so that a suggestion never takes one.
	chosen := map[*csyntax.Var]bool{}
	for _, v := range variables {
		v.Key = either(v.Key != "", v.Key, v.ID)
		if name, _ := g.notes.Variable(g.f.Source.Entry(), v.Key); name != "" {
			v.Name, chosen[v] = either(name == v.ID, name, fresh(Identifier(name), false)), true
		}
	}
	for _, v := range variables {
		switch name := either(v.Name != "", v.Name, suggested[v]); {
		case chosen[v]:
		case name == "" || name == v.ID:
			v.Name = v.ID
		default:
			v.Name = fresh(Identifier(name), false)
		}
	}
	g.named = variables
}

func (g *generator) suggestNames() map[*csyntax.Var]string {
	names := map[*csyntax.Var]string{}
	for i, x := range g.f.Variables {
		v := x.Values[0]
		name := g.declaredName(x)
		switch {
		case name != "":
		case v.Op == ssa.Param:
			name = g.types.Name(v)
		case v.Op == ir.Call && v.Call.Import != nil && len(x.Values) == 1:
			name = resultNames[v.Call.Import.Name]
		}
		names[g.variables[i]] = name
	}
	return names
}
