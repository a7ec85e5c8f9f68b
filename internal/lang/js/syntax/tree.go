// Package syntax parses current ECMAScript into a compact tree with byte ranges and scopes, and prints it for reading.
//
// It checks the grammar but few of the early errors: code that an engine would refuse is still worth reading.
package syntax

import (
	"iter"
	"sync"

	"rea/internal/base/memory"
)

// A Kind says what a node is, and so what its children are.
type Kind uint8

// The kinds, with their children. One marked ? is None when absent.
const (
	None    Kind = iota
	Program      // statements

	Block      // statements; in a class, a static block
	Empty      //
	Expression // expression
	Var        // Declarators; Op is var, let, const or using
	Declarator // target, value?
	If         // test, then, else?
	For        // init?, test?, update?, body
	ForEach    // target, collection, body; Op is in or of
	While      // test, body
	DoWhile    // body, test
	With       // object, body
	Jump       // value or label?; Op is return, throw, break, continue or debugger
	Labeled    // Name, body
	Switch     // value, Cases
	Case       // test?, statements
	Try        // Block, Catch?, Block?
	Catch      // target?, Block
	Import     // String, attributes?, Specifiers
	ExportList // String?, attributes?, Specifiers
	Specifier  // the name where it comes from?, the name where it goes?
	Export     // declaration, or with Default an expression

	Identifier  // a variable
	Name        // a property, a private name or a label
	Keyword     // this, super, null, true, false, import, import.meta or new.target
	Number      //
	String      //
	RegExp      //
	Template    // Chunk, then expression and Chunk in turn
	Chunk       // text in a template, without its delimiters
	Tagged      // tag, Template
	Array       // elements?
	Object      // Properties and Spreads
	Property    // key, value?
	Function    // Identifier?, Parameters, Block or expression
	Parameters  // targets
	Class       // Identifier?, base?, Properties and Blocks
	Unary       // operand; await is one too
	Postfix     // operand
	Binary      // left, right
	Assign      // target, value; with Pattern, a default value
	Conditional // test, then, else
	Call        // callee, arguments
	New         // callee, arguments
	Member      // object, Name
	Index       // object, key
	Sequence    // expressions
	Spread      // operand
	Yield       // value?
)

// Flags refine a kind.
type Flags uint16

// The flags.
const (
	Parenthesized Flags = 1 << iota
	Declares            // an Identifier that makes a variable; a Function or Class that is a statement
	Written             // an Identifier, Member or Index that is assigned
	Pattern             // an Array, Object or Assign that takes a value apart
	Async
	Star // a generator, yield*, or the Specifier of a namespace
	Arrow
	Method // a Property, and its Function
	Getter
	Setter
	Static
	Computed
	Shorthand
	Optional // ?.
	Default  // an Export or Specifier
)

type id = int32

type node struct {
	kind                Kind
	opLength            uint8
	flags               Flags
	start, end          int32
	first, next, parent id
	extra               int32 // an Identifier's binding, or where the operator starts
}

// A Tree is one parsed script. It is immutable, so safe for concurrent use.
type Tree struct {
	// Source is the whole file, of which the script may be a part.
	Source string
	// Comments are those that start a line with //, where bundlers name their inputs.
	Comments []Range

	nodes    []node // children before parents; 0 stands for no node
	bindings []binding
	// hidesUndefined says that the name undefined may mean something else somewhere.
	hidesUndefined bool

	indexUses sync.Once
	uses      []id    // grouped by binding
	usesStart []int32 // by binding
}

// A Range is the bytes in [Start, End).
type Range struct{ Start, End int }

// Contains reports whether offset lies in r.
func (r Range) Contains(offset int) bool { return r.Start <= offset && offset < r.End }

// Root returns the Program.
func (t *Tree) Root() Node { return Node{t, id(len(t.nodes) - 1)} }

// Len counts the nodes.
func (t *Tree) Len() int { return len(t.nodes) - 1 }

// All yields every node, each after its children.
func (t *Tree) All() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := range t.nodes {
			memory.Check()
			if t.nodes[i].kind != None && !yield(Node{t, id(i)}) {
				return
			}
		}
	}
}

// A Node is a place in a tree. The zero Node is of kind None, and so is all that it leads to.
type Node struct {
	tree *Tree
	id   id
}

var absent node

func (n Node) data() *node {
	if n.tree == nil {
		return &absent
	}
	return &n.tree.nodes[n.id]
}

func (n Node) at(i id) Node {
	if i == 0 {
		return Node{}
	}
	return Node{n.tree, i}
}

// Tree returns the tree that n is in.
func (n Node) Tree() *Tree { return n.tree }

// Kind says what n is.
func (n Node) Kind() Kind { return n.data().kind }

// Exists reports whether n is of any kind but None.
func (n Node) Exists() bool { return n.data().kind != None }

// Has reports whether n has any of the flags.
func (n Node) Has(flags Flags) bool { return n.data().flags&flags != 0 }

// Start is the offset of the first byte. Parentheses around n itself are outside its range.
func (n Node) Start() int { return int(n.data().start) }

// End is the offset after the last byte.
func (n Node) End() int { return int(n.data().end) }

// Range is the bytes that n takes up.
func (n Node) Range() Range { return Range{n.Start(), n.End()} }

// Len is the length of n's text.
func (n Node) Len() int { return n.End() - n.Start() }

// Text is n as it is written.
func (n Node) Text() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.Source[n.Start():n.End()]
}

// Op is the operator or the leading keyword, for the kinds that have several.
func (n Node) Op() string {
	d := n.data()
	if d.opLength == 0 {
		return ""
	}
	return n.tree.Source[d.extra : d.extra+int32(d.opLength)]
}

// Is reports whether n is of a kind and has an operator.
func (n Node) Is(kind Kind, op string) bool { return n.Kind() == kind && n.Op() == op }

// IsStatement reports whether n is a statement or a declaration.
func (n Node) IsStatement() bool {
	return n.Kind() < Identifier || n.Has(Declares) && (n.Kind() == Function || n.Kind() == Class)
}

// Parent returns the node that holds n.
func (n Node) Parent() Node { return n.at(n.data().parent) }

// First returns the first child.
func (n Node) First() Node { return n.at(n.data().first) }

// Next returns the following sibling.
func (n Node) Next() Node { return n.at(n.data().next) }

// Child returns the child at an index.
func (n Node) Child(index int) Node {
	c := n.First()
	for ; index > 0 && c.id != 0; index-- {
		c = c.Next()
	}
	return c
}

// Last returns the last child.
func (n Node) Last() (last Node) {
	// It was nearly always made just before its parent.
	if last = n.at(max(n.id-1, 0)); last.Parent() == n && last.Next().id == 0 {
		return last
	}
	for last = n.First(); last.Next().id != 0; {
		last = last.Next()
	}
	return last
}

// Children yields the children from an index on, the absent ones too.
func (n Node) Children(from int) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for c := n.Child(from); c.id != 0 && yield(c); {
			c = c.Next()
		}
	}
}

// Count returns the number of children.
func (n Node) Count() (count int) {
	for range n.Children(0) {
		count++
	}
	return count
}

// Position returns which child of its parent n is.
func (n Node) Position() (index int) {
	for c := n.Parent().First(); c != n && c.id != 0; c = c.Next() {
		index++
	}
	return index
}

// Walk visits n and, where visit returns true, what is inside, in source order.
func (n Node) Walk(visit func(Node) bool) {
	memory.Check()
	if n.Exists() && visit(n) {
		for c := n.First(); c.id != 0; c = c.Next() {
			c.Walk(visit)
		}
	}
}

// Enclosing returns the nearest node of a kind above n.
func (n Node) Enclosing(kind Kind) Node {
	for n = n.Parent(); n.Exists() && n.Kind() != kind; {
		n = n.Parent()
	}
	return n
}

// Key returns the fixed name that a Property defines, or that a Member or Index reads.
func (n Node) Key() (name string, ok bool) {
	key := n.Child(1)
	switch n.Kind() {
	case Property:
		key = n.First()
	case Member, Index:
	default:
		return "", false
	}
	if k := key.Kind(); k != Name && k != String && k != Number {
		return "", false
	}
	return key.Value(), true
}

// Named reports whether Key gives name.
func (n Node) Named(name string) bool {
	key, ok := n.Key()
	return ok && key == name
}

// Field returns the value of an Object's property.
func (n Node) Field(name string) (value Node) {
	if n.Kind() == Object {
		for p := range n.Children(0) {
			if p.Kind() == Property && p.Named(name) {
				value = p.Child(1)
			}
		}
	}
	return value
}

// Returns yields what a Function returns.
func (n Node) Returns() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		body, more := n.Child(2), true
		if body.Kind() != Block {
			yield(body)
			return
		}
		body.Walk(func(s Node) bool {
			if more && s.Is(Jump, "return") {
				more = yield(s.First())
			}
			return more && s.Kind() < Identifier && s.Kind() != Expression && s.Kind() != Var
		})
	}
}
