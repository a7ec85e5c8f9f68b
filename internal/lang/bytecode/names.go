package bytecode

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A position is a statement's place in a list, and that list's in the method.
type position struct {
	outer *position
	list  *stmt // the first of the list, which identifies it
	stmt  *stmt
	depth int
	again bool // the variable is also mentioned in a later statement of the list
}

// declare names the variables, declares each in the innermost list that holds all its uses, and returns them.
func (f *Function) declare(body []*stmt) []*Var {
	variables := slices.Clone(f.Params)
	homes, bound, hints := map[*Var]position{}, map[*Var]bool{}, map[*Var]string{}
	taken := map[string]bool{}
	meet := func(v *Var, here *position) {
		home, seen := homes[v]
		if !seen && !v.Param {
			homes[v], variables = *here, append(variables, v)
		} else if seen {
			homes[v] = enclosing(&home, here)
		}
	}
	var visit func(list []*stmt, outer *position, depth int)
	visit = func(list []*stmt, outer *position, depth int) {
		for _, s := range list {
			here := &position{outer: outer, list: list[0], stmt: s, depth: depth}
			binds := []*Var{s.bound}
			for _, a := range s.arms {
				if binds = append(binds, a.bound); a.bound != nil && a.bound.Name == "" {
					hints[a.bound] = [...]string{CSharp: "ex", Java: "e"}[f.Dialect]
				}
			}
			for _, v := range binds {
				if v != nil {
					bound[v] = true
					meet(v, here)
				}
			}
			if v := s.init.assigned(); v != nil && v.Type.Class() == Int {
				hints[v] = "i"
			}
			s.exprs(func(root **Expr) {
				(*root).walk(func(e *Expr) {
					if e.Var != nil {
						meet(e.Var, here)
					} else if v := e.assigned(); v != nil && hints[v] == "" {
						hints[v] = hintOf(e.Args[1])
					} else if e.Op == Field && e.Member.Static {
						taken[e.Member.Name] = true
					}
				})
			})
			s.lists(func(inner *[]*stmt) { visit(*inner, here, depth+1) })
		}
	}
	visit(body, nil, 0)
	for _, v := range variables {
		v.Name = Name(v.Name)
		taken[v.Name] = true
		if v.Param || bound[v] {
			continue
		}
		home := homes[v]
		if s := home.stmt; s.kind == simple && s.expr.assigned() == v && s.expr.mentions(v) == 1 || s.init.assigned() == v && !home.again {
			s.declares = true
		} else {
			s.before = append(s.before, v)
		}
	}
	// The source's names and those of counters may recur, where the earlier variable is out of scope.
	holders := map[string][]*Var{}
	for _, v := range variables {
		stem, home := v.Name, homes[v]
		if stem == "" && hints[v] != "i" && !bound[v] {
			v.Name = freshName(hints[v], v.Type, func(name string) bool { return taken[name] })
		} else if !v.Param {
			v.Name = cmp.Or(stem, freshName(hints[v], v.Type, nil))
			v.Name = numbered(v.Name, func(name string) bool {
				return taken[name] && holders[name] == nil && name != stem || slices.ContainsFunc(holders[name], func(w *Var) bool {
					earlier := homes[w]
					return w.Param || home.covers(&earlier, true) || earlier.covers(&home, bound[w] || earlier.stmt.declares && earlier.stmt.init.assigned() == w)
				})
			})
		}
		taken[v.Name], holders[v.Name] = true, append(holders[v.Name], v)
	}
	return variables
}

// covers reports whether what is declared at p is in scope at q. It may be local to p's own statement.
func (p *position) covers(q *position, local bool) bool {
	for ; q != nil; q = q.outer {
		if q.stmt == p.stmt || !local && q.list == p.list {
			return true
		}
	}
	return false
}

// NameParams names the parameters that the file does not.
func (f *Function) NameParams() {
	for _, v := range f.Params {
		v.Name = Name(v.Name)
		if v.Name == "" {
			v.Name = freshName("", v.Type, func(name string) bool {
				return slices.ContainsFunc(f.Params, func(p *Var) bool { return p.Name == name })
			})
		}
	}
}

// enclosing returns the place of the first in the innermost list that holds both.
func enclosing(first, second *position) position {
	for first.list != second.list {
		if first.depth > second.depth {
			first = first.outer
		} else {
			second = second.outer
		}
	}
	home := *first
	home.again = home.again || first.stmt != second.stmt
	return home
}

// hintOf suggests a name for a variable that holds value.
func hintOf(value *Expr) string {
	for value.Op == Cast || value.Op == As {
		value = value.Args[0]
	}
	if value.Member == nil {
		return ""
	}
	name := value.Member.Name
	switch {
	case value.Op == Field:
		return strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(name, "m_"), "s_"), "_")
	case value.Op != Call:
	case len(name) > 3 && strings.EqualFold(name[:3], "get") && unicode.IsUpper(rune(name[3])):
		name, _, _ = strings.Cut(name[3:], "<")
		return name
	case name == "length" || name == "size":
		return name
	case strings.HasSuffix(name, "ndexOf"):
		return "index"
	}
	return ""
}

func nameOfType(t *Type) string {
	switch name := t.String(); {
	case t.Class() == Bool:
		return "flag"
	case t.Class() == Char:
		return "c"
	case t.Class() >= Int && t.Class() <= Double && !t.isEnum():
		return "num"
	case t.Class() == Pointer:
		return "ptr"
	case t.Class() == Reference:
		return "place"
	case strings.HasSuffix(name, "]"):
		return "array"
	case strings.EqualFold(name, "string"):
		return "text"
	case name == "Class":
		return "cls"
	case strings.EqualFold(name, "object"):
		return "obj"
	case strings.Contains(name, "DisplayClass") || strings.Contains(name, "AnonStorey"):
		return "closure"
	case strings.Contains(name, ">d__") || strings.Contains(name, "c__Iterator") || strings.Contains(name, "c__async"):
		return "machine"
	}
	name, _, _ := strings.Cut(strings.TrimSuffix(t.String(), "?"), "<")
	if name = name[strings.LastIndexAny(name, ".$")+1:]; len(name) > 24 {
		name = name[max(0, strings.LastIndexFunc(name, unicode.IsUpper)):]
	} else if camel(name) == "" {
		return name + "Value"
	}
	if len(name) > 2 && (name[0] == 'I' || name[0] == 'T') && unicode.IsUpper(rune(name[1])) && unicode.IsLower(rune(name[2])) {
		return name[1:]
	}
	return name
}

const keywords = " abstract as assert base boolean bool break byte case catch char checked class const continue decimal default delegate do double " +
	"else enum event explicit extends extern false final finally fixed float for foreach goto if implements implicit import in instanceof int " +
	"interface internal is lock long namespace native new null object operator out override package params private protected public readonly ref " +
	"return sbyte sealed short static string struct super switch this throw throws true try typeof uint ulong unsafe ushort using var virtual void volatile while "

// camel returns name with a small first word, or "" if that would not do for a variable.
func camel(name string) string {
	upper := 0
	for upper < len(name) && name[upper] >= 'A' && name[upper] <= 'Z' {
		upper++
	}
	if upper > 1 && upper < len(name) && name[upper] >= 'a' {
		upper--
	}
	name = strings.ToLower(name[:upper]) + name[upper:]
	odd := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if len(name) == 0 || len(name) > 32 || name[0] <= '9' || strings.ContainsFunc(name, odd) || strings.Contains(keywords, " "+name+" ") {
		return ""
	}
	return name
}

// freshName makes up a name that is not taken; taken may be nil.
func freshName(hint string, t *Type, taken func(string) bool) string {
	stem := camel(hint)
	if stem == "" || stem == "current" {
		stem = cmp.Or(camel(nameOfType(t)), "value")
	}
	return numbered(stem, taken)
}

func numbered(stem string, taken func(string) bool) string {
	name := stem
	for n := 2; taken != nil && taken(name); n++ {
		if name = stem + strconv.Itoa(n); stem == "i" && n <= 3 {
			name = string(rune('i' + n - 1))
		}
	}
	return name
}
