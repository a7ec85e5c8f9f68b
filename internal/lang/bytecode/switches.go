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

// maxDecision bounds the values of a decision, each of which is followed through it.
const maxDecision = 4096

// joinSwitches makes one switch of each decision that has several outcomes.
func (f *Function) joinSwitches() {
	for _, b := range f.link() {
		if b.rank == 0 || b.Kind != structure.Branch && b.Kind != structure.Multi {
			continue
		}
		for _, ordered := range []bool{true, false} {
			d := decision{ordered: ordered, blocks: blockSet{}}
			if d.add(b); d.v != nil && len(d.blocks) > 1 && len(d.values) < maxDecision && d.replace(b) {
				break
			}
		}
	}
	for _, b := range f.Blocks {
		if b.Kind == structure.Multi {
			b.dropDefaults()
		}
	}
}

// dropDefaults removes the cases that only fill the gaps of a jump table.
func (b *Block) dropDefaults() {
	fallback, kept := b.Succs[len(b.Cases)], 0
	for i, value := range b.Cases {
		if b.Succs[i] != fallback {
			b.Cases[kept], b.Succs[kept], kept = value, b.Succs[i], kept+1
		}
	}
	b.Cases, b.Succs = b.Cases[:kept], append(b.Succs[:kept], fallback)
}

func isSmallInteger(e *Expr) bool { return e.Op == Const && e.Type == nil && !e.Wide }

// shifted matches v, v - k and (uint)(v - k), and returns k.
func (d *decision) shifted(e *Expr) (k int64, unsigned, ok bool) {
	if e.Op == Cast && e.Type.Name == "uint" {
		e, unsigned = e.Args[0], true
	}
	if e.Op == Binary && e.Text == "-" && isSmallInteger(e.Args[1]) {
		e, k = e.Args[0], e.Args[1].Bits
	}
	if d.v == nil && e.Op == Local && e.Var.Type.Class() != Object && e.Var.Type.Class() != Long && e.Var.Type.Class() != Bool {
		d.v = e.Var
	}
	return k, unsigned, d.v != nil && e.is(d.v)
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

func (d *decision) add(b *Block) {
	if b.Kind == structure.Multi {
		k, unsigned, ok := d.shifted(b.Test)
		if !ok || unsigned {
			return
		}
		for _, value := range b.Cases {
			d.values = append(d.values, value+k)
		}
		d.tables++
	} else {
		test := asComparison(b.Test)
		if !test.isComparison() || !isSmallInteger(test.Args[1]) || !d.ordered && test.Text != "==" && test.Text != "!=" {
			return
		}
		k, unsigned, ok := d.shifted(test.Args[0])
		bound := test.Args[1].Bits
		if !ok {
			return
		}
		d.values = append(d.values, k+bound)
		for i := int64(0); unsigned && i < min(bound, 16); i++ {
			d.values = append(d.values, k+i)
		}
	}
	d.blocks[b] = true
	for _, next := range b.Succs {
		owned := !slices.ContainsFunc(next.preds, func(p *Block) bool { return p != b })
		if !d.blocks[next] && owned && next.Region == b.Region && len(next.Code) == 0 && len(d.values) < maxDecision && (next.Kind == structure.Branch || next.Kind == structure.Multi) {
			d.add(next)
		}
	}
}

// outcome returns the block that the decision at root leads to for a value.
func (d *decision) outcome(root *Block, value int64) *Block {
	for b := root; ; {
		edge := 0
		if b.Kind == structure.Multi {
			k, _, _ := d.shifted(b.Test)
			if edge = slices.Index(b.Cases, value-k); edge < 0 {
				edge = len(b.Cases)
			}
		} else {
			test := asComparison(b.Test)
			k, unsigned, _ := d.shifted(test.Args[0])
			x, bound := int64(int32(value-k)), test.Args[1].Bits
			if unsigned {
				x = int64(uint32(x))
			}
			if holds := x == bound && test.Text[len(test.Text)-1] == '=' && test.Text != "!=" || x < bound && test.Text[0] == '<' ||
				x > bound && test.Text[0] == '>' || x != bound && test.Text == "!="; !holds {
				edge = 1
			}
		}
		if b = b.Succs[edge]; !d.blocks[b] || b == root {
			return b
		}
	}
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
		for _, near := range []int64{value - 1, value + 1} {
			if _, listed := slices.BinarySearch(d.values, near); !listed && d.outcome(root, near) != fallback {
				return false
			}
		}
		if to := d.outcome(root, value); to != fallback {
			cases, succs, targets[to] = append(cases, value), append(succs, to), true
		}
	}
	if d.tables == 0 && (len(cases) < 4 || len(targets) < 3) {
		return false
	}
	for b := range d.blocks {
		if b != root {
			b.rank = 0
		}
	}
	root.Kind, root.Test, root.Cases, root.Succs = structure.Multi, Use(d.v), cases, append(succs, fallback)
	return true
}
