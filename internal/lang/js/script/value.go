package script

import (
	"strconv"
	"strings"

	"rea/internal/lang/js/syntax"
)

const (
	// maxSteps bounds one question, and with it cycles and recursion.
	maxSteps = 200
	// maxElement bounds a walk along a list.
	maxElement = 1 << 13
)

// A Value is what an expression stands for, as far as variables that are set once, properties
// and imports show. It does not follow control flow.
type Value struct {
	Script *Script
	// Node is the literal, function or class that was reached, or else where the trail ends.
	// For something outside, it is the import or the last call on the way.
	Node syntax.Node
	// Module is set instead for the exports of a module.
	Module *Module
	// Path spells something outside the code, from a global or from the specifier in Package,
	// with () for a call or a construction: electron.BrowserWindow().loadFile.
	Path, Package string

	isModuleObject bool // module, not its exports
	isGetter       bool // webpack's wrapper around a default import
}

type evaluator struct {
	steps int
	calls Calls
}

func newEvaluator() *evaluator { return &evaluator{steps: maxSteps} }

// A Call is a place that passes arguments to a function.
type Call struct {
	Script *Script
	Node   syntax.Node
	Callee *Function
}

// Argument returns what the call passes for one of the callee's Parameters.
func (c Call) Argument(parameter syntax.Node) syntax.Node {
	if parameter.Parent().Len() > maxElement || c.Node.First().Named("apply") {
		return syntax.Node{}
	}
	// What a spread argument holds cannot be told apart.
	for i, argument := 0, c.Node.Child(1); i < min(parameter.Position(), 8); i, argument = i+1, argument.Next() {
		if argument.Kind() == syntax.Spread {
			return argument
		}
	}
	if c.Node.First().Named("call") && c.Script.Value(c.Node.First().First()).Function() == c.Callee {
		return c.Node.Child(2 + parameter.Position())
	}
	return c.Node.Child(1 + parameter.Position())
}

// Calls are assumed while evaluating, so that parameters have values.
type Calls []Call

// Value is Script.Value under the calls.
func (calls Calls) Value(s *Script, n syntax.Node) Value {
	return (&evaluator{maxSteps, calls}).value(s, n)
}

// Constant is Script.Constant under the calls.
func (calls Calls) Constant(s *Script, n syntax.Node) (text string, exact bool) {
	return (&evaluator{maxSteps, calls}).text(s, n)
}

// Value evaluates an expression.
func (s *Script) Value(n syntax.Node) Value { return newEvaluator().value(s, n) }

// Member returns a property of v. The zero Value means that it is not known.
func (v Value) Member(name string) Value { return newEvaluator().member(v, name) }

func (e *evaluator) value(s *Script, n syntax.Node) Value {
	here := Value{Script: s, Node: n}
	if e.steps--; e.steps < 0 {
		return here
	}
	var v Value
	switch n.Kind() {
	case syntax.Identifier:
		v = e.variable(s, n)
	case syntax.Keyword:
		if n.Text() == "this" {
			v = e.this(s, n)
		}
	case syntax.Member, syntax.Index:
		name, ok := n.Key()
		if !ok {
			name, ok = e.text(s, n.Child(1))
		}
		if ok {
			v = e.member(e.value(s, n.First()), name)
		}
	case syntax.Call, syntax.New:
		v = e.call(s, n)
	case syntax.Sequence:
		v = e.value(s, n.Last())
	case syntax.Assign:
		if n.Op() == "=" {
			v = e.value(s, n.Child(1))
		}
	case syntax.Unary:
		if n.Op() == "await" {
			v = e.value(s, n.First())
		}
	case syntax.Binary:
		// x || (x = {}) is how a namespace or an enum is made.
		if n.Op() == "||" {
			if right := e.value(s, n.Child(1)); right.Node.Kind() == syntax.Object && !right.Node.First().Exists() {
				v = right
			}
		}
	case syntax.Import, syntax.ExportList:
		i, _ := e.importOf(s, n)
		v = e.imported(s, i, n)
	case syntax.Specifier:
		if v = e.value(s, n.Parent()); n.Has(syntax.Default) {
			v = e.member(v, "default")
		} else if !n.Has(syntax.Star) {
			v = e.member(v, n.First().Value())
		}
	}
	if v.Script == nil {
		return here
	}
	return v
}

func (e *evaluator) variable(s *Script, n syntax.Node) Value {
	b := n.Binding()
	r := s.roles[b]
	if !b.Exists() {
		if r.module = s.Root; n.Text() == "module" {
			r.kind = moduleRole
		} else if n.Text() == "exports" {
			r.kind = exportsRole
		} else {
			return Value{Script: s, Node: n, Path: n.Text()}
		}
	}
	switch {
	case r.kind == moduleRole || r.kind == exportsRole:
		return Value{Script: s, Module: r.module, isModuleObject: r.kind == moduleRole}
	case r.kind == needRole:
		return e.imported(s, r.module.Need(r.need), b.Declaration())
	case b.Value().Exists():
		return e.value(s, b.Value())
	case s.addons[b] != nil:
		return e.value(s, s.shipped(s.addons[b]))
	case b.Writes() == 1:
		if v := e.target(s, b.Declaration()); v.Script != nil {
			return v
		}
	}
	return Value{Script: s, Node: b.Declaration()}
}

// shipped picks among the builds of an add-on that a loader tries in turn.
func (s *Script) shipped(requires []syntax.Node) syntax.Node {
	const mostBuilds = 64
	for _, n := range requires[:min(len(requires), mostBuilds)] {
		if s.Linker != nil && s.Linker.Has(s, n.Child(1).Value()) {
			return n
		}
	}
	return requires[0]
}

// target returns what an import, a pattern or a parameter receives.
func (e *evaluator) target(s *Script, n syntax.Node) Value {
	parent := n.Parent()
	if e.steps--; e.steps < 0 {
		return Value{}
	}
	switch parent.Kind() {
	case syntax.Specifier:
		return e.value(s, parent)
	case syntax.Declarator:
		if n.Next().Exists() {
			return e.value(s, n.Next())
		}
	case syntax.Property:
		if name, ok := parent.Key(); ok {
			return e.member(e.target(s, parent.Parent()), name)
		}
	case syntax.Parameters:
		for _, c := range e.calls {
			if c.Callee.Node == parent.Parent() && c.Argument(n).Exists() {
				return e.value(c.Script, c.Argument(n))
			}
		}
		if function := parent.Parent(); function.Parent().Kind() == syntax.Call && function.Parent().First() == function && parent.Len() < maxElement {
			if argument := function.Parent().Child(1 + n.Position()); argument.Exists() {
				return e.value(s, argument)
			}
		}
	}
	return Value{}
}

// this returns the class or object whose method n is in, or else the function itself as a constructor.
func (e *evaluator) this(s *Script, n syntax.Node) Value {
	for range maxSteps {
		n = n.Parent()
		switch parent := n.Parent(); {
		case n.Kind() == syntax.Class:
			return Value{Script: s, Node: n}
		case !n.Exists():
			return Value{}
		case n.Kind() != syntax.Function || n.Has(syntax.Arrow):
		case parent.Kind() == syntax.Property:
			return Value{Script: s, Node: parent.Parent()}
		case parent.Kind() == syntax.Assign && parent.First().Kind() == syntax.Member:
			return e.value(s, parent.First().First())
		default:
			return Value{Script: s, Node: n}
		}
	}
	return Value{}
}

func (e *evaluator) member(v Value, name string) Value {
	s := v.Script
	if e.steps--; s == nil || e.steps < 0 {
		return Value{}
	}
	switch {
	case v.isModuleObject && name == "exports":
		return e.exports(v.Module)
	case v.isModuleObject:
		return Value{}
	case v.isGetter:
		v.isGetter = false
		return v
	case v.Path != "":
		if v.Package == "" && (v.Path == "window" || v.Path == "self" || v.Path == "globalThis" || v.Path == "global") {
			v.Path = name
		} else if name != "default" {
			v.Path += "." + name
		}
		return v
	case name == "prototype":
		return v
	}
	if value, known := s.members[member{v.Module, v.Node, name}]; known && !value.Exists() {
		return Value{}
	} else if literal := field(v.Node, name); known && literal.Exists() {
		return Value{}
	} else if known {
		return e.value(s, value)
	} else if literal.Exists() {
		return e.value(s, literal)
	}
	return e.inherited(v, name)
}

// field looks in a literal that gatherMembers does not index.
func field(literal syntax.Node, name string) syntax.Node {
	if literal.Kind() == syntax.Array {
		if index, err := strconv.Atoi(name); err == nil && index >= 0 && index < maxElement {
			return literal.Child(index)
		}
	} else if literal.Kind() == syntax.Object && !isIndexed(literal) {
		if value := literal.Field(name); value.Exists() {
			return valueOf(value.Parent())
		}
	}
	return syntax.Node{}
}

func (e *evaluator) inherited(v Value, name string) Value {
	if v.Module != nil {
		for _, source := range v.Module.reexports {
			if from := e.value(v.Script, source); from.Path == "" {
				if found := e.member(from, name); found.Script != nil {
					return found
				}
			}
		}
	}
	if name == "default" {
		return v
	}
	if v.Node.Kind() == syntax.Class && v.Node.Child(1).Exists() {
		base := e.value(v.Script, v.Node.Child(1))
		if base.Path != "" {
			base.Path += "()"
		}
		return e.member(base, name)
	}
	return Value{}
}

func (e *evaluator) call(s *Script, n syntax.Node) Value {
	if i, ok := e.importOf(s, n); ok {
		return e.imported(s, i, n)
	}
	callee, argument := n.First(), n.Child(1)
	if callee.Named("n") && s.roles[callee.First().Binding()].kind == loaderRole {
		v := e.member(e.value(s, argument), "default")
		v.isGetter = true
		return v
	}
	if callee.Named("bind") {
		return e.value(s, callee.First())
	}
	f := e.value(s, callee)
	switch {
	case f.isGetter:
		f.isGetter = false
		return f
	case argument.Exists() && isTransparent(callee, f):
		return e.value(s, argument)
	case f.Path == "process.dlopen":
		file, _ := e.text(s, argument.Next())
		return e.imported(s, Import{Specifier: strings.TrimSuffix(file, ".node") + ".node"}, n)
	case f.Path != "":
		return Value{Script: s, Node: n, Path: f.Path + "()", Package: f.Package}
	case n.Kind() == syntax.New && (f.Node.Kind() == syntax.Class || f.Node.Kind() == syntax.Function):
		return f
	}
	if result := resultOf(f.Node); result.Exists() {
		return e.value(f.Script, result)
	}
	return Value{}
}

// isTransparent reports whether a function returns its argument, or that dressed as an ES module.
func isTransparent(callee syntax.Node, f Value) bool {
	if f.Path == "Object" || f.Path == "Object.freeze" || f.Path == "util.promisify" {
		return true
	}
	if f.Node.Kind() == syntax.Function && f.Path == "" {
		return f.Node.Len() < 700 && strings.Contains(f.Node.Text(), "__esModule")
	}
	name, ok := callee.Key()
	if !ok {
		name = callee.Text()
	}
	return name == "__importDefault" || name == "__importStar" || strings.HasPrefix(name, "_interop")
}
