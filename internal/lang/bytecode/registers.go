package bytecode

import "slices"

// A partition divides the numbers from 0 into sets, each known by one of its members.
type partition []int

// add returns a new number, in a set of its own.
func (p *partition) add() int {
	*p = append(*p, len(*p))
	return len(*p) - 1
}

func (p partition) find(n int) int {
	for p[n] != n {
		p[n] = p[p[n]]
		n = p[n]
	}
	return n
}

// merge puts the set of n into that of kept.
func (p partition) merge(n, kept int) { p[p.find(n)] = p.find(kept) }

// webs tells which uses of registers belong together. A value is what an assignment gives a register,
// or what it holds on entering a block. A web is a set of values that some use cannot tell apart.
type webs struct {
	partition
	origins []*Var        // by value: the assignment's Var or the parameter, else nil
	values  map[*Expr]int // of each mention of a register
}

func (w *webs) newValue(origin *Var) int {
	w.origins = append(w.origins, origin)
	return w.add()
}

// splitRegisters gives each independent use of a register a variable of its own.
func (m *Method) splitRegisters() {
	w := m.findWebs()
	variables := make([]*Var, len(w.origins)) // by web
	for value, origin := range w.origins {
		if web := w.find(value); origin != nil && outranks(origin, variables[web]) {
			variables[web] = m.variableFor(origin)
		}
	}
	for e, value := range w.values {
		web := w.find(value)
		if variables[web] == nil {
			variables[web] = &Var{} // read and never set
		}
		e.Var = variables[web]
	}
	for _, p := range m.Params {
		p.Register = 0
	}
}

func (m *Method) findWebs() *webs {
	order := m.Link()
	live := liveness(order)
	w := &webs{values: map[*Expr]int{}}
	entries := make([]map[int]int, len(order)) // by block, then by register: its value on entry
	for i := range order {
		entries[i] = map[int]int{}
		for r := range live[i].all() {
			entries[i][r] = w.newValue(nil)
		}
	}
	for _, p := range m.Params {
		if value, used := entries[0][p.Register]; used {
			w.origins[value] = p
		}
	}
	current := make([]int, m.Registers+1)
	flow := func(to *Block) {
		for r, value := range entries[to.rank-1] {
			w.merge(value, current[r])
		}
	}
	for i, b := range order {
		for r, value := range entries[i] {
			current[r] = value
		}
		for _, h := range b.Handlers {
			flow(h.Target)
		}
		b.registers(func(e *Expr, sets bool) {
			if sets {
				current[e.Var.Register] = w.newValue(e.Var)
			}
			w.values[e] = current[e.Var.Register]
		})
		for _, s := range b.Succs {
			flow(s)
		}
	}
	return w
}

// outranks reports whether origin says more about a web than known: a parameter says most, and then a name.
func outranks(origin, known *Var) bool {
	if known == nil {
		return true
	}
	return !known.Param && (origin.Param || known.Name == "")
}

func (m *Method) variableFor(origin *Var) *Var {
	if origin.Param {
		return origin
	}
	// Debug data starts a parameter's name anew where the method assigns to it.
	isSame := func(p *Var) bool { return p.Name == origin.Name && p.Register == origin.Register }
	if at := slices.IndexFunc(m.Params, isSame); at >= 0 {
		return m.Params[at]
	}
	return &Var{Name: origin.Name, Type: origin.Type, Temp: origin.Name == ""}
}
