package decomp

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/tidy"
	"rea/internal/native/types/ctype"
)

// A variable has three names. Its Key is what annotations know it by, its ID is its default name,
// such as v1 or i, and its Name is what is printed.

// variable returns the C variable that holds v.
func (g *generator) variable(v *ssa.Value) *csyntax.Var {
	if known := g.variables[v.Var]; known != nil {
		return known
	}
	values := g.f.Variables[v.Var].Values
	x := &csyntax.Var{}
	isBoolean := v.Size == 1
	for _, member := range values {
		isBoolean = isBoolean && member.IsBool()
		x.Joined = x.Joined || member.Op == ssa.Phi
		if member.Slot != 0 && !x.InFrame {
			x.InFrame, x.Offset = true, int64(member.Slot)
		} else if member.Reg != ir.NoReg && x.Register == "" {
			x.Register = g.f.Spec.Registers[member.Reg].Name
		}
	}
	switch first := values[0]; {
	case g.retyped[v.Var] != nil:
		x.Type = g.retyped[v.Var]
	case first.Op == ir.Call && first.Size == 0: // it gives several values
		x.Type = g.types.CallResult(first)
		if g.callsByName(first) {
			x.Type = g.callee(first).Type.Elem
		}
		x.InMemory = slices.ContainsFunc(first.Call.Results, func(s proto.Scalar) bool {
			return s.Whole != nil && needsAddress(s.Whole)
		})
	case isBoolean:
		x.Type = ctype.BoolType
	default:
		x.Type = g.types.Of(first)
	}
	g.variables[v.Var] = x
	return x
}

// userTypes returns the types that the user gives to variables, where they fit.
func (g *generator) userTypes() map[int32]*ctype.Type {
	retyped := map[int32]*ctype.Type{}
	for i, v := range g.variables {
		if v == nil || v.ID == "" {
			continue
		}
		_, t := g.notes.Variable(g.f.Source.Entry(), v.Key)
		if t != nil && t.IsScalar() && t.Size == v.Type.Size {
			retyped[int32(i)] = t
		}
	}
	return retyped
}

// keepIDs takes over the IDs of an earlier attempt, so that a new type does not turn v1 into p1.
func (g *generator) keepIDs(earlier *generator) {
	for i, v := range g.variables {
		if v != nil && earlier.variables[i] != nil {
			v.ID = earlier.variables[i].ID
		}
	}
}

// keyVariables identifies each local by the first instruction that gives it a value. Its number
// would not do: a new prototype can turn v1 into p1, and a name must not move to the next one.
func (g *generator) keyVariables() {
	bearers := map[string]int{}
	for i, v := range g.variables {
		if v == nil || v.ID != "" {
			continue
		}
		first := slices.MinFunc(g.f.Variables[i].Values, func(a, b *ssa.Value) int {
			return cmp.Or(cmp.Compare(anchorOf(a), anchorOf(b)), cmp.Compare(a.PC, b.PC))
		})
		v.Key = fmt.Sprintf("%s@%#x", v.Register, first.PC)
		bearers[v.Key]++
		if n := bearers[v.Key]; n > 1 {
			v.Key += fmt.Sprintf(".%d", n)
		}
	}
}

// An anchor says how well a value's address identifies it. The best is the least.
type anchor int

const (
	ownInstruction anchor = iota
	startOfBlock
	noAddress
)

func anchorOf(v *ssa.Value) anchor {
	switch {
	case v.PC == 0:
		return noAddress
	case v.Op == ssa.Phi:
		return startOfBlock
	}
	return ownInstruction
}

// nameVariables gives each variable its ID, in order of appearance, and then any
// better name. IDs never depend on those names, so renaming one moves no other.
func (g *generator) nameVariables() {
	g.named = g.appearingVariables()
	names := namespace{taken: map[string]bool{g.out.Name: true}, last: map[string]int{}}
	for _, s := range g.out.Symbols {
		names.taken[s.Name] = true
	}
	g.assignIDs(names)
	// The user's names go first, so that a suggestion never takes one.
	var unnamed []*csyntax.Var
	for _, v := range g.named {
		v.Key = cmp.Or(v.Key, v.ID)
		if given, _ := g.notes.Variable(g.f.Source.Entry(), v.Key); given != "" {
			v.Name = names.nameFor(v, given)
		} else {
			unnamed = append(unnamed, v)
		}
	}
	suggested := g.suggestNames()
	for _, v := range unnamed {
		v.Name = names.nameFor(v, cmp.Or(v.Name, suggested[v], v.ID))
	}
}

// appearingVariables returns the parameters, and then the locals in the order of their first mention.
func (g *generator) appearingVariables() []*csyntax.Var {
	variables := slices.Clone(g.out.Params)
	seen := map[*csyntax.Var]bool{}
	for _, v := range variables {
		seen[v] = true
	}
	csyntax.WalkExprs(g.out.Body, func(e *csyntax.Expr) {
		if e.Var != nil && !seen[e.Var] {
			seen[e.Var] = true
			variables = append(variables, e.Var)
		}
	})
	return variables
}

// assignIDs calls counters i, j and so on, pointers p1, p2, and the other locals v1, v2.
func (g *generator) assignIDs(names namespace) {
	counters := tidy.Counters(g.out.Body)
	letters := []string{"i", "j", "k", "m", "n"}
	for _, v := range g.named {
		switch {
		case v.ID != "":
			v.ID = names.claim(v.ID)
		case counters[v] && len(letters) > 0:
			v.ID = names.claim(letters[0])
			letters = letters[1:]
		case counters[v]:
			v.ID = names.claim("i")
		case v.Type.Kind == ctype.Pointer:
			v.ID = names.numbered("p", 1)
		default:
			v.ID = names.numbered("v", 1)
		}
	}
}

// A namespace hands out the names of one function, each once.
type namespace struct {
	taken map[string]bool
	last  map[string]int // the last number given to each stem
}

// nameFor returns a name for v that is as near to the wanted one as can be.
func (n namespace) nameFor(v *csyntax.Var, wanted string) string {
	if wanted == v.ID {
		return wanted // it is already v's
	}
	return n.claim(Identifier(wanted))
}

// claim returns name, or if that is taken, the next of name_2, name_3. A letter goes on as i2, i3.
func (n namespace) claim(name string) string {
	switch {
	case !n.taken[name]:
		n.taken[name] = true
		return name
	case len(name) > 1:
		return n.numbered(name+"_", 2)
	}
	return n.numbered(name, 2)
}

// numbered returns stem with the next free number, which is at least first.
func (n namespace) numbered(stem string, first int) string {
	for number := max(n.last[stem], first); ; number++ {
		name := stem + strconv.Itoa(number)
		if !n.taken[name] {
			n.taken[name] = true
			n.last[stem] = number
			return name
		}
	}
}

// resultNames suggests names for the results of well-known functions.
var resultNames = map[string]string{
	"strlen": "len", "strnlen": "len", "wcslen": "len",
	"fopen": "file", "fopen64": "file", "fdopen": "file",
	"open": "fd", "open64": "fd", "openat": "fd", "socket": "fd",
	"opendir": "dir", "fork": "pid", "__errno_location": "errno_ptr",
	"__ctype_b_loc": "ctype_table", "__ctype_toupper_loc": "upper_table", "__ctype_tolower_loc": "lower_table",
}

// suggestNames returns the names that debug data, or else a library function, gives the variables.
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
