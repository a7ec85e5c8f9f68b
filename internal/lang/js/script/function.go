package script

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"rea/internal/lang/js/syntax"
)

// smallCallback is the size up to which a nameless function is read as part of the one around it.
const smallCallback = 400

// isSmall measures a function much as if it were minified, so that its layout and the names of
// its variables do not decide whether it stands alone. Two builds are then cut into the same functions.
func isSmall(function syntax.Node) bool {
	size := 0
	function.Walk(func(n syntax.Node) bool {
		size++
		switch kind := n.Kind(); {
		case kind == syntax.String || kind == syntax.Chunk || kind == syntax.RegExp:
			size += len(n.Value())
		case kind == syntax.Identifier && !n.Binding().Exists():
			size += n.Len()
		case kind == syntax.Name && n.Text()[0] != '#' && n.Parent().Kind() != syntax.Labeled && n.Parent().Kind() != syntax.Jump:
			size += n.Len()
		}
		return size <= smallCallback
	})
	return size <= smallCallback
}

// A Function is a unit of reading: a function, a class, a bundled module or the top level.
type Function struct {
	Script *Script
	// Entry is its start, or just after where an outer one starts there too.
	Entry, End int
	// Name is qualified by its class or object. It is "" if nothing suggests one.
	Name string
	// Node is the Function or Class. It is None for the top level and for a module without a factory.
	Node   syntax.Node
	Module *Module // if it is one
	Parent *Function
}

// Address is Entry in the shipped file.
func (f *Function) Address() int { return f.Script.Address(f.Entry) }

// Label is the name, or one made from the address.
func (f *Function) Label() string {
	if f.Name == "" {
		return fmt.Sprintf("sub_%x", f.Address())
	}
	return f.Name
}

// Nodes returns f's code. A method or a value comes with the key that names it.
func (f *Function) Nodes() (nodes []syntax.Node) {
	switch {
	case f.Node.Parent().Kind() == syntax.Property && f.Node.Parent().First() != f.Node:
		return []syntax.Node{f.Node.Parent()}
	case f.Node.Exists():
		return []syntax.Node{f.Node}
	case f.Parent != nil:
		return f.Module.Statements
	}
	for _, tree := range f.Script.Trees {
		nodes = append(nodes, tree.Root())
	}
	return nodes
}

func (s *Script) listFunctions() {
	top := &Function{Script: s, End: max(1, len(s.Source)), Name: "<top level>", Module: s.Root}
	s.Functions, s.Root.function = []*Function{top}, top
	for _, m := range s.Modules {
		m.function = &Function{Entry: m.Start, End: m.End, Name: m.Label(), Node: m.Factory, Module: m}
		s.addFunction(m.function)
	}
	for _, tree := range s.Trees {
		for n := range tree.All() {
			if n.Kind() != syntax.Function && n.Kind() != syntax.Class || s.byNode[n] != nil {
				continue
			}
			if name := s.nameOf(n, 0); name != "" || !isSmall(n) {
				s.addFunction(&Function{Entry: n.Start(), End: n.End(), Name: name, Node: n})
			}
		}
	}
	slices.SortStableFunc(s.Functions, func(a, b *Function) int { return cmp.Or(a.Entry-b.Entry, b.End-a.End) })
	open := top
	for _, f := range s.Functions[1:] {
		for open != top && f.Entry >= open.End {
			open = open.Parent
		}
		f.Entry = max(f.Entry, open.Entry+1)
		f.Parent, open = open, f
	}
}

func (s *Script) addFunction(f *Function) {
	if f.Script = s; f.Node.Exists() {
		s.byNode[f.Node], f.Entry = f, f.Nodes()[0].Start()
	}
	s.Functions = append(s.Functions, f)
}

// FunctionAt returns the innermost function around an offset.
func (s *Script) FunctionAt(offset int) *Function {
	f := s.Functions[max(0, sort.Search(len(s.Functions), func(i int) bool { return s.Functions[i].Entry > offset })-1)]
	for f.Parent != nil && offset >= f.End {
		f = f.Parent
	}
	return f
}

// Function returns the function or class that v is, or nil.
func (v Value) Function() *Function {
	if v.Script == nil || v.Path != "" {
		return nil
	}
	return v.Script.byNode[v.Node]
}

// Callee returns what a Call or New calls, seen through call and apply.
func (s *Script) Callee(call syntax.Node) Value {
	callee := call.First()
	if callee.Named("call") || callee.Named("apply") {
		if v := s.Value(callee.First()); v.Function() != nil {
			return v
		}
	}
	return s.Value(callee)
}

// Function returns the unit of reading that m is.
func (m *Module) Function() *Function { return m.function }

// Start is where f's text starts.
func (f *Function) Start() int {
	if nodes := f.Nodes(); f.Parent != nil {
		return nodes[0].Start()
	}
	return 0
}

// Original returns f's place in the original source as path:line:column, or "".
func (f *Function) Original() string {
	if f.Parent == nil || f.Script.Map == nil {
		return ""
	}
	// The start itself often has no mapping, and then seems to belong to what came before.
	source, first := f.Script.mainSource(syntax.Range{Start: f.Entry, End: f.End}), ""
	visit := func(n syntax.Node) bool {
		if first == "" && (n.Kind() == syntax.Identifier || n.Kind() == syntax.Name) && f.Script.SourceAt(n.Start()) == source {
			first = f.Script.Original(n.Start())
		}
		return first == ""
	}
	for _, n := range f.Nodes() {
		n.Walk(visit)
	}
	return first
}

// IsCallback reports whether f is written as an argument.
func (f *Function) IsCallback() bool {
	call := f.Node.Parent()
	return (call.Kind() == syntax.Call || call.Kind() == syntax.New) && call.First() != f.Node
}

// FunctionOf returns the function with an Address, or nil. A nil Script has none.
func (s *Script) FunctionOf(address int) *Function {
	if s == nil {
		return nil
	}
	i, found := sort.Find(len(s.Functions), func(i int) int { return address - s.Functions[i].Address() })
	if !found {
		return nil
	}
	return s.Functions[i]
}
