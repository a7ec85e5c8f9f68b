package flow

import (
	"rea/internal/lang/js/script"
	"rea/internal/lang/js/syntax"
)

func (t *tracer) backward(p Place) {
	s, step := p.Script, &t.steps[t.at]
	switch p.Kind() {
	case syntax.Identifier:
		if !p.Binding().Exists() {
			step.API = p.Text()
		}
		for use := range p.Binding().Uses() {
			if use.Has(syntax.Declares | syntax.Written) {
				t.source(s, use)
			}
		}
	case syntax.Member, syntax.Index:
		if v := s.Value(p.Node); v.Path != "" {
			step.API = v.Path
		} else if v.Node != p.Node {
			t.add("stored-as", v.Script, v.Node)
			return
		}
		t.operand("read-from", s, p.First())
	case syntax.Call, syntax.New:
		callees := t.Callees(p.Node)
		for _, f := range callees {
			if f.Node.Kind() == syntax.Function {
				for result := range f.Node.Returns() {
					t.add("returned", f.Script, result)
				}
			}
		}
		if callees != nil {
			return
		}
		if t.steps[t.at].API = s.Callee(p.Node).Path; p.First().Kind() == syntax.Member {
			t.operand("receiver", s, p.First().First())
		}
		for argument := range p.Children(1) {
			t.operand("argument", s, argument)
		}
	case syntax.Sequence, syntax.Assign:
		t.add("value", s, p.Last())
	case syntax.Conditional:
		t.add("either", s, p.Child(1))
		t.add("either", s, p.Child(2))
	case syntax.Binary, syntax.Unary, syntax.Postfix, syntax.Template, syntax.Array, syntax.Object, syntax.Spread, syntax.Tagged:
		for part := range p.Children(0) {
			if part.Kind() == syntax.Property {
				part = part.Child(1)
			}
			t.operand("operand", s, part)
		}
	}
}

// operand skips what the step before already shows in full.
func (t *tracer) operand(relation string, s *script.Script, n syntax.Node) {
	k := n.Kind()
	if k >= syntax.Keyword && k <= syntax.RegExp || k == syntax.Chunk || k == syntax.Function {
		return
	}
	if v := s.Value(n); v.Path == "" || v.Node.Kind() == syntax.Call && v.Path != v.Package {
		t.add(relation, s, n)
	}
}

// source adds what gives a variable its value at one place.
func (t *tracer) source(s *script.Script, variable syntax.Node) {
	target := variable
	for up := target.Parent(); up.Kind() == syntax.Property || up.Kind() == syntax.Spread || up.Has(syntax.Pattern); up = up.Parent() {
		target = up
	}
	switch parent := target.Parent(); parent.Kind() {
	case syntax.Declarator, syntax.Assign, syntax.ForEach:
		if loop := parent.Parent().Parent(); loop.Kind() == syntax.ForEach && loop.First() == parent.Parent() {
			target = parent.Parent()
		}
		t.add("assigned", s, target.Next())
	case syntax.Function, syntax.Class:
		t.add("declared", s, parent)
	case syntax.Specifier:
		if v := s.Value(variable); v.Path != "" {
			t.steps[t.at].API = v.Path
		} else {
			t.add("imported", v.Script, v.Node)
		}
	case syntax.Parameters:
		function := parent.Parent()
		calls := t.Callers(script.Value{Script: s, Node: function}.Function())
		for _, c := range calls {
			t.add("passed", c.Script, c.Argument(target))
		}
		if call := function.Parent(); calls == nil && call.Kind() == syntax.Call && call.First() == function {
			t.add("passed", s, call.Child(1+target.Position()))
		} else if calls == nil && call.Kind() == syntax.Call && call.First().Kind() == syntax.Member {
			t.add("callback-of", s, call.First().First())
		}
	}
}

func (t *tracer) forward(p Place) {
	s, n, parent := p.Script, p.Node, p.Parent()
	if n.Kind() == syntax.Identifier && n.Has(syntax.Declares|syntax.Written) {
		t.receive("used", s, n)
		return
	}
	switch parent.Kind() {
	case syntax.Declarator, syntax.Assign:
		if parent.First() != n {
			t.receive("used", s, parent.First())
		}
	case syntax.Call, syntax.New:
		t.pass(s, n)
	case syntax.Jump, syntax.Function:
		if parent.Kind() == syntax.Function || parent.Op() == "return" {
			for _, c := range t.Callers(script.Value{Script: s, Node: n.Enclosing(syntax.Function)}.Function()) {
				t.add("returned-to", c.Script, c.Node)
			}
		}
	case syntax.Property:
		name, _ := parent.Key()
		t.readers(s, name, n)
		if parent.Parent().Kind() == syntax.Object {
			t.add("part-of", s, parent.Parent())
		}
	case syntax.Member, syntax.Index:
		if up := parent.Parent(); up.Kind() == syntax.Call && up.First() == parent {
			parent = up
		}
		t.add("read", s, parent)
	case syntax.Conditional:
		if parent.First() != n {
			t.add("part-of", s, parent)
		}
	case syntax.Sequence:
		if !n.Next().Exists() {
			t.forward(Place{s, parent})
		}
	case syntax.Binary, syntax.Unary, syntax.Template, syntax.Array, syntax.Spread, syntax.Tagged:
		t.add("part-of", s, parent)
	}
}

// receive follows a value into a variable, a property or a pattern.
func (t *tracer) receive(relation string, s *script.Script, target syntax.Node) {
	if name, ok := target.Key(); ok && target.Kind() != syntax.Property {
		t.readers(s, name, target)
		return
	}
	target.Walk(func(n syntax.Node) bool {
		if n.Kind() == syntax.Identifier && n.Has(syntax.Declares|syntax.Written) {
			for use := range n.Binding().Uses() {
				if !use.Has(syntax.Declares | syntax.Written) {
					t.add(relation, s, use)
				}
			}
		}
		return n.Kind() != syntax.Function
	})
}

// readers adds the reads of a property that stand for the same thing as stored.
func (t *tracer) readers(s *script.Script, name string, stored syntax.Node) {
	if t.reads == nil {
		t.reads = map[string][]Place{}
		for _, other := range t.Scripts {
			for _, tree := range other.Trees {
				for n := range tree.All() {
					if key, ok := n.Key(); ok && n.Kind() != syntax.Property && !n.Has(syntax.Written) {
						t.reads[key] = append(t.reads[key], Place{other, n})
					}
				}
			}
		}
	}
	want := s.Value(stored)
	for _, read := range t.reads[name] {
		if read.Script.Value(read.Node) == want {
			t.add("read-as", read.Script, read.Node)
		}
	}
}

func (t *tracer) pass(s *script.Script, argument syntax.Node) {
	call := argument.Parent()
	callees := t.Callees(call)
	if callees == nil || call.First() == argument {
		t.add("passed-to", s, call).API = s.Callee(call).Path
		return
	}
	for _, f := range callees {
		for parameter := range f.Node.Child(1).Children(0) {
			c := script.Call{Script: s, Node: call, Callee: f}
			if given := c.Argument(parameter); given == argument || parameter.Kind() == syntax.Spread && given.Exists() && given.Start() < argument.Start() {
				t.receive("received", f.Script, parameter)
			}
		}
	}
}
