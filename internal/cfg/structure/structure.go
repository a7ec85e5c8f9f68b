// Package structure turns a control-flow graph into nested statements, for any
// language. It sees only the shape of the graph; the caller keeps the code.
package structure

import "context"

// A Kind is how a node ends.
type Kind uint8

// The kinds of node.
const (
	Jump   Kind = iota // to Succs[0]
	Branch             // to Succs[0] if its condition holds, else Succs[1]
	Multi              // a switch; the last successor is the default
	Exit               // a return, a throw, or a call that never returns
	Guard              // a try: Succs are the entries of its body, then of its handlers
)

// A Node is a basic block. Node 0 is the entry.
type Node struct {
	Kind  Kind
	Succs []int
	// Size is roughly the tokens in its statements, 0 when it has none, and
	// TestSize those in its condition. They decide what is worth repeating.
	Size, TestSize int
	// Inlinable says that its statements can be written inside a condition.
	Inlinable bool
	// Region numbers the innermost body or handler of a Guard that holds the node, and is 0
	// outside them all. Control enters a region only from its Guard, and may leave it anywhere.
	Region int
}

// A CondOp is the form of a condition.
type CondOp uint8

// The forms.
const (
	Test CondOp = iota
	And
	Or
)

// A Cond is a condition made of nodes' tests.
type Cond struct {
	Op   CondOp
	X, Y *Cond
	// For a Test: the node, whether its test is negated, and whether its
	// statements run here, first, rather than as a Code statement.
	Node          int
	Not, WithCode bool
}

// Negated returns the opposite condition.
func (c *Cond) Negated() *Cond {
	n := *c
	if c.Op == Test {
		n.Not = !c.Not
	} else {
		n.Op, n.X, n.Y = And+Or-c.Op, c.X.Negated(), c.Y.Negated()
	}
	return &n
}

// withCode returns c with the statements of its first test moved into it.
func (c *Cond) withCode() *Cond {
	n := *c
	if c.Op == Test {
		n.WithCode = true
	} else {
		n.X = c.X.withCode()
	}
	return &n
}

// A StmtKind is a kind of statement.
type StmtKind uint8

// The kinds of statement.
const (
	Code    StmtKind = iota // the statements of Node, which may appear more than once
	Leave                   // likewise, for an Exit node
	If                      // Cond, Body, Else
	While                   // Cond or forever, Body, then the code of Step unless it is -1
	DoWhile                 // Body, Cond
	Switch                  // on Node, with Cases
	Break
	Continue
	Goto
	Label
	Try // of the Guard Node, with a Case for each of its successors
)

// A Stmt is one statement of the result.
type Stmt struct {
	Kind       StmtKind
	Node, Step int
	Label      int // of a Goto or a Label; not a node, since nodes are repeated
	Cond       *Cond
	Body, Else []*Stmt
	Cases      []Case

	inlinable bool
	continued bool // some Continue belongs to this loop
	weight    int
}

// A Case is one arm of a switch. Without a final jump it falls into the next.
type Case struct {
	Arms []int // indices in the node's Succs
	Body []*Stmt
}

// Cheapest structures several graphs of the same code, and returns the shortest
// result with the index of its graph. When ctx ends it stops searching for a shorter one.
// Where a graph would take a goto, small pieces of code are repeated instead,
// which undoes the compiler's merging of them.
func Cheapest(ctx context.Context, graphs ...[]Node) ([]*Stmt, int) {
	var best *writer
	index, least := 0, 0
	for i, nodes := range graphs {
		g := newGraph(nodes)
		size := 0
		for _, v := range g.reversePostorder() {
			size += nodes[v].Size + nodes[v].TestSize
		}
		if best != nil && size >= least {
			continue
		}
		g.mergeConditions(nil)
		if w := improve(ctx, g); best == nil || size+w.cost() < least {
			best, index, least = w, i, size+w.cost()
		}
	}
	return best.finish(), index
}
