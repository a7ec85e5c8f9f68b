package bytecode

import (
	"math"
	"slices"

	"rea/internal/cfg/structure"
)

// A decision is a tree of blocks that do nothing but compare one variable with constants.
// Compilers make one of a switch whose cases are sparse.
type decision struct {
	v       *Var
	ordered bool // it may hold < and >, as a binary search does
	blocks  blockSet
	values  []int64 // where the outcome may change
	tables  int
}

const (
	// maxDecision bounds the values of a decision, each of which is followed through it.
	maxDecision = 4096
	// maxRange bounds the cases that one test such as (uint)(v - 3) < 4 stands for.
	maxRange = 16
	// Without a jump table, fewer cases or targets than these read better as ifs.
	minCases, minTargets = 4, 3
)

// joinSwitches makes one switch of each decision that has several outcomes.
func (m *Method) joinSwitches() {
	for _, b := range m.Link() {
		if b.isRemoved() || !b.decides() {
			continue
		}
		// A test for order may belong to an if in one of the cases, so there is a second try without them.
		for _, ordered := range []bool{true, false} {
			d := decision{ordered: ordered, blocks: blockSet{}}
			d.add(b)
			if len(d.blocks) > 1 && len(d.values) < maxDecision && d.replace(b) {
				break
			}
		}
	}
	for _, b := range m.Blocks {
		if b.Kind == structure.Multi {
			b.dropDefaults()
		}
	}
}

func (b *Block) decides() bool { return b.Kind == structure.Branch || b.Kind == structure.Multi }

// dropDefaults removes the cases that only fill the gaps of a jump table.
func (b *Block) dropDefaults() {
	fallback, kept := b.Succs[len(b.Cases)], 0
	for i, value := range b.Cases {
		if b.Succs[i] != fallback {
			b.Cases[kept], b.Succs[kept] = value, b.Succs[i]
			kept++
		}
	}
	b.Cases, b.Succs = b.Cases[:kept], append(b.Succs[:kept], fallback)
}

func isSmallInteger(e *Expr) bool { return e.Op == Const && e.Type == nil && !e.Wide }

// A subject is what a decision's test looks at: v, v - offset, or (uint)(v - offset).
type subject struct {
	offset   int64
	unsigned bool
}

// subject matches e. The first variable that it meets becomes the decision's.
func (d *decision) subject(e *Expr) (s subject, ok bool) {
	if e.Op == Cast && e.Type.Name == "uint" {
		e, s.unsigned = e.Args[0], true
	}
	if e.isOperator("-") && isSmallInteger(e.Args[1]) {
		e, s.offset = e.Args[0], e.Args[1].Bits
	}
	if d.v == nil && e.Op == Local {
		if kind := e.Var.Type.Class(); kind != Object && kind != Long && kind != Bool {
			d.v = e.Var
		}
	}
	return s, d.v != nil && e.is(d.v)
}

// asComparison spells out a test for zero.
func asComparison(test *Expr) *Expr {
	switch test.Op {
	case Not:
		return Spelled(Binary, "==", nil, test.Args[0], Number(0, nil))
	case Local:
		return Spelled(Binary, "!=", nil, test, Number(0, nil))
	}
	return test
}

// add takes in b, and then the blocks that only b leads to, as far as they test the variable.
func (d *decision) add(b *Block) {
	if b.Kind == structure.Multi && !d.addTable(b) || b.Kind == structure.Branch && !d.addTest(asComparison(b.Test)) {
		return
	}
	d.blocks[b] = true
	for _, next := range b.Succs {
		owned := next.Region == b.Region && !slices.ContainsFunc(next.preds, func(p *Block) bool { return p != b })
		onlyDecides := next.decides() && len(next.Code) == 0
		if !d.blocks[next] && owned && onlyDecides && len(d.values) < maxDecision {
			d.add(next)
		}
	}
}

func (d *decision) addTable(b *Block) bool {
	s, ok := d.subject(b.Test)
	if !ok || s.unsigned {
		return false
	}
	for _, value := range b.Cases {
		d.values = append(d.values, value+s.offset)
	}
	d.tables++
	return true
}

func (d *decision) addTest(test *Expr) bool {
	if !test.isComparison() || !isSmallInteger(test.Args[1]) || !d.ordered && !test.isEquality() {
		return false
	}
	s, ok := d.subject(test.Args[0])
	if !ok {
		return false
	}
	bound := test.Args[1].Bits
	d.values = append(d.values, s.offset+bound)
	if s.unsigned {
		for i := range min(bound, maxRange) {
			d.values = append(d.values, s.offset+i)
		}
	}
	return true
}

// outcome returns the block that the decision at root leads to for a value.
func (d *decision) outcome(root *Block, value int64) *Block {
	for b := root; ; {
		b = b.Succs[d.edge(b, value)]
		if !d.blocks[b] || b == root {
			return b
		}
	}
}

// edge returns which of its successors one block of the decision takes for a value.
func (d *decision) edge(b *Block, value int64) int {
	if b.Kind == structure.Multi {
		s, _ := d.subject(b.Test)
		if at := slices.Index(b.Cases, value-s.offset); at >= 0 {
			return at
		}
		return len(b.Cases)
	}
	test := asComparison(b.Test)
	s, _ := d.subject(test.Args[0])
	x := int64(int32(value - s.offset))
	if s.unsigned {
		x = int64(uint32(x))
	}
	if compares(x, test.Text, test.Args[1].Bits) {
		return 0
	}
	return 1
}

func compares(a int64, operator string, b int64) bool {
	switch operator {
	case "==":
		return a == b
	case "!=":
		return a != b
	case "<":
		return a < b
	case "<=":
		return a <= b
	case ">":
		return a > b
	}
	return a >= b
}

// replace makes root a switch, if all values but the listed ones lead to one place.
func (d *decision) replace(root *Block) bool {
	slices.Sort(d.values)
	d.values = slices.Compact(d.values)
	fallback := d.outcome(root, math.MaxInt32)
	if d.outcome(root, math.MinInt32) != fallback {
		return false
	}
	var cases []int64
	var succs []*Block
	targets := blockSet{}
	for _, value := range d.values {
		// The values between two listed ones all go one way, so their ends speak for them.
		for _, near := range []int64{value - 1, value + 1} {
			if _, listed := slices.BinarySearch(d.values, near); !listed && d.outcome(root, near) != fallback {
				return false
			}
		}
		if to := d.outcome(root, value); to != fallback {
			cases, succs = append(cases, value), append(succs, to)
			targets[to] = true
		}
	}
	if d.tables == 0 && (len(cases) < minCases || len(targets) < minTargets) {
		return false
	}
	for b := range d.blocks {
		if b != root {
			b.remove()
		}
	}
	root.Kind, root.Test = structure.Multi, Use(d.v)
	root.Cases, root.Succs = cases, append(succs, fallback)
	return true
}
