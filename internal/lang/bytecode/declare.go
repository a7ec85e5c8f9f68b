package bytecode

import "slices"

// A position is a statement's place in a list, and that list's in the method.
type position struct {
	outer *position
	list  *stmt // the first of the list, which identifies it
	stmt  *stmt
	depth int
	again bool // the variable is also mentioned in a later statement of the list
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

// covers reports whether what is declared at p is in scope at q. It may be local to p's own statement.
func (p *position) covers(q *position, local bool) bool {
	for ; q != nil; q = q.outer {
		if q.stmt == p.stmt || !local && q.list == p.list {
			return true
		}
	}
	return false
}

// A declarer gives the variables of a method their places and their names.
type declarer struct {
	*Method
	homes   map[*Var]position // the first statement that needs it, in the innermost list that holds all that do
	bound   map[*Var]bool     // the head of a statement or of a handler declares it
	hints   map[*Var]string   // towards a name
	taken   map[string]bool
	holders map[string][]*Var // of each name so far
}

// counterName is the first name for the counter of a for loop.
const counterName = "i"

// declare names the variables, and declares each in the innermost list that holds all its uses.
func (m *Method) declare() {
	d := &declarer{
		Method: m, homes: map[*Var]position{}, bound: map[*Var]bool{}, hints: map[*Var]string{},
		taken: map[string]bool{}, holders: map[string][]*Var{},
	}
	m.variables = slices.Clone(m.Params)
	d.survey(m.body, nil, 0)
	for _, v := range m.variables {
		v.Name = Name(v.Name)
		d.taken[v.Name] = true
		if !v.Param && !d.bound[v] {
			d.place(v)
		}
	}
	for _, v := range m.variables {
		v.Name = d.name(v)
		d.taken[v.Name] = true
		d.holders[v.Name] = append(d.holders[v.Name], v)
	}
}

// survey finds the variables of list, with their homes and their hints.
func (d *declarer) survey(list []*stmt, outer *position, depth int) {
	for _, s := range list {
		here := &position{outer: outer, list: list[0], stmt: s, depth: depth}
		d.bind(s.bound, here)
		for _, a := range s.arms {
			d.bind(a.bound, here)
			if a.bound != nil && a.bound.Name == "" {
				d.hints[a.bound] = d.Dialect.exceptionName()
			}
		}
		if v := s.init.assigned(); v != nil && v.Type.Class() == Int {
			d.hints[v] = counterName
		}
		s.exprs(func(root **Expr) { (*root).walk(func(e *Expr) { d.note(e, here) }) })
		s.lists(func(inner *[]*stmt) { d.survey(*inner, here, depth+1) })
	}
}

func (d *declarer) note(e *Expr, here *position) {
	switch v := e.assigned(); {
	case e.Var != nil:
		d.meet(e.Var, here)
	case v != nil && d.hints[v] == "":
		d.hints[v] = hintOf(e.Args[1])
	case e.Op == Field && e.Member.Static:
		// It may be written without its class, and a variable of that name would hide it.
		d.taken[e.Member.Name] = true
	}
}

func (d *declarer) bind(v *Var, here *position) {
	if v != nil {
		d.bound[v] = true
		d.meet(v, here)
	}
}

func (d *declarer) meet(v *Var, here *position) {
	if home, seen := d.homes[v]; seen {
		d.homes[v] = enclosing(&home, here)
	} else if !v.Param {
		d.homes[v] = *here
		d.variables = append(d.variables, v)
	}
}

// place declares v with its first assignment where it can, and else just before its first statement.
func (d *declarer) place(v *Var) {
	home := d.homes[v]
	s := home.stmt
	startsIt := s.kind == simple && s.expr.assigned() == v && s.expr.mentions(v) == 1
	isOwnCounter := s.init.assigned() == v && !home.again
	if startsIt || isOwnCounter {
		s.declares = true
	} else {
		s.before = append(s.before, v)
	}
}

// name returns a name for v. The source's names, and those of counters and of bound variables, may
// recur where the earlier variable is out of scope. Any other is used once in the method.
func (d *declarer) name(v *Var) string {
	stem := v.Name
	if stem == "" {
		stem = stemOf(d.hints[v], v.Type)
	}
	mayRecur := v.Name != "" || d.hints[v] == counterName || d.bound[v]
	if !mayRecur {
		return numbered(stem, func(name string) bool { return d.taken[name] })
	}
	if v.Param {
		return v.Name
	}
	return numbered(stem, func(name string) bool {
		// A static field has it, or a later variable has it from the source.
		isReserved := d.taken[name] && d.holders[name] == nil && name != v.Name
		return isReserved || slices.ContainsFunc(d.holders[name], func(earlier *Var) bool { return d.clash(earlier, v) })
	})
}

// clash reports whether two variables are in scope together.
func (d *declarer) clash(earlier, v *Var) bool {
	if earlier.Param {
		return true
	}
	first, second := d.homes[earlier], d.homes[v]
	inHead := d.bound[earlier] || first.stmt.declares && first.stmt.init.assigned() == earlier
	return second.covers(&first, true) || first.covers(&second, inHead)
}
