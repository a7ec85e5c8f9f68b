package syntax

import "iter"

type binding struct {
	declaration, scope id
	value              id
	writes             int32
}

// A Binding is a declared variable. The zero Binding is that of a global.
type Binding struct {
	tree  *Tree
	index int32
}

// Binding returns the variable that an Identifier means.
func (n Node) Binding() Binding {
	if d := n.data(); d.kind == Identifier && d.extra != 0 {
		return Binding{n.tree, d.extra}
	}
	return Binding{}
}

// IsGlobal reports whether n is that name, and nothing in the script declares it.
func (n Node) IsGlobal(name string) bool {
	return n.Kind() == Identifier && n.data().extra == 0 && n.Text() == name
}

// Exists reports whether b is declared.
func (b Binding) Exists() bool { return b.index != 0 }

func (b Binding) data() binding {
	if b.tree == nil {
		return binding{}
	}
	return b.tree.bindings[b.index]
}

// Declaration returns the first Identifier that declares b.
func (b Binding) Declaration() Node { return Node{tree: b.tree}.at(b.data().declaration) }

// Scope returns the node in which b is visible.
func (b Binding) Scope() Node { return Node{tree: b.tree}.at(b.data().scope) }

// Writes counts the places that give b a value. Being a parameter or an import is one.
func (b Binding) Writes() int { return int(b.data().writes) }

// Value returns the expression, function or class that b is given, if that is all it is ever given.
func (b Binding) Value() Node {
	if d := b.data(); d.writes == 1 {
		return Node{tree: b.tree}.at(d.value)
	}
	return Node{}
}

// Uses yields the Identifiers that mean b, its declarations too.
func (b Binding) Uses() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if !b.Exists() {
			return
		}
		t := b.tree
		t.indexUses.Do(t.groupUses)
		for _, use := range t.uses[t.usesStart[b.index]:t.usesStart[b.index+1]] {
			if !yield(Node{t, use}) {
				return
			}
		}
	}
}

func (t *Tree) groupUses() {
	starts := make([]int32, len(t.bindings)+2)
	for n := range t.All() {
		if b := n.Binding(); b.Exists() {
			starts[b.index+2]++
		}
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	t.uses = make([]id, starts[len(starts)-1])
	for n := range t.All() {
		if b := n.Binding(); b.Exists() {
			t.uses[starts[b.index+1]] = n.id
			starts[b.index+1]++
		}
	}
	t.usesStart = starts
}

// A binder resolves names in two passes, since a use may come before its declaration: one
// gathers each scope's declarations, and the other keeps a table of what is visible.
type binder struct {
	*Tree
	declared map[id][]id // by scope
	visible  map[string]int32
}

func (t *Tree) bind() {
	t.bindings = make([]binding, 1)
	b := binder{t, map[id][]id{}, map[string]int32{}}
	root := t.Root()
	b.gather(root, root, root, root)
	b.resolve(root)
}

func opensScope(n Node) bool {
	switch n.Kind() {
	case Program, Function, Parameters, Class, Block, For, ForEach, Switch, Catch:
		return true
	}
	return false
}

// gather notes the declarations in n. Those of a pattern go to into.
func (b *binder) gather(n, function, block, into Node) {
	switch n.Kind() {
	case Identifier:
		if n.Has(Declares) {
			b.declared[into.id] = append(b.declared[into.id], n.id)
		}
		return
	case With:
		b.hidesUndefined = true
	case Var:
		if into = block; n.Op() == "var" {
			into = function
		}
	case Function, Class:
		// Parameters come first, so that they win over the function's own name.
		for c := range n.Children(1) {
			b.gather(c, n, n, n)
		}
		if !n.Has(Declares) {
			block = n
		} else if n.Kind() == Function {
			b.hoist(n, function, block)
		}
		b.gather(n.First(), n, n, block)
		return
	case Block:
		if n.Parent().Kind() == Function {
			break
		}
		fallthrough
	case For, ForEach, Switch, Catch:
		block, into = n, n
	}
	for c := n.First(); c.id != 0; c = c.Next() {
		b.gather(c, function, block, into)
	}
}

// hoist makes a function in a block visible around it too, as sloppy code expects, where the name is otherwise free.
func (b *binder) hoist(declaration, function, block Node) {
	if name := declaration.First(); block != function && name.Exists() {
		b.declared[function.id] = append(b.declared[function.id], -name.id)
	}
}

func (b *binder) resolve(n Node) {
	if n.Kind() == Identifier {
		b.use(n)
		return
	}
	type hidden struct {
		name  string
		index int32
	}
	var restore []hidden
	if opensScope(n) {
		for _, declaration := range b.declared[n.id] {
			name := Node{b.Tree, max(declaration, -declaration)}
			text := name.Value()
			outer := b.visible[text]
			if b.bindings[outer].scope == n.id || declaration < 0 && outer != 0 {
				if isOwnName(name) {
					b.nodes[name.id].extra = b.declare(name, n)
				}
				continue
			}
			if name.data().extra == 0 {
				b.nodes[name.id].extra = b.declare(name, n)
			}
			restore = append(restore, hidden{text, outer})
			b.visible[text] = name.data().extra
			b.hidesUndefined = b.hidesUndefined || text == "undefined"
		}
	}
	for c := n.First(); c.id != 0; c = c.Next() {
		b.resolve(c)
	}
	for i := len(restore) - 1; i >= 0; i-- {
		b.visible[restore[i].name] = restore[i].index
	}
}

// isOwnName reports whether name is that of a function expression, which anything inside may hide.
func isOwnName(name Node) bool {
	owner := name.Parent()
	return owner.Kind() == Function && !owner.Has(Declares) && owner.First() == name
}

func (b *binder) declare(name, scope Node) int32 {
	b.bindings = append(b.bindings, binding{declaration: name.id, scope: scope.id})
	return int32(len(b.bindings) - 1)
}

func (b *binder) use(n Node) {
	d := n.data()
	if d.extra == 0 {
		d.extra = b.visible[n.Value()]
	}
	if d.extra == 0 || !n.Has(Declares|Written) {
		return
	}
	var value Node
	switch parent := n.Parent(); {
	case parent.Kind() == Function || parent.Kind() == Class:
		value = parent
	case parent.Kind() == Declarator || parent.Is(Assign, "=") && !parent.Has(Pattern):
		// A placeholder does not count, so that a variable set once later on is still known.
		value = n.Next()
		if parent.Parent().Parent().Kind() != ForEach || parent.Parent().Parent().First() != parent.Parent() {
			if !value.Exists() || value.Text() == "null" || value.Is(Unary, "void") {
				return
			}
		}
	}
	variable := &b.bindings[d.extra]
	variable.value, variable.writes = value.id, variable.writes+1
}
