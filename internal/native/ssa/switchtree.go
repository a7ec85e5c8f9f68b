package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// A testTree is a group of blocks that only compare one value with constants.
type testTree struct {
	subject *Value
	blocks  []*Block
	// breaks holds every value at which some test may change its answer.
	breaks []uint64
	cases  map[*Block]map[uint64]int
	// bitTests repeat every 64 values, so they must only be reached by the first 64.
	bitTests []bitTest
	unsound  bool
}

// wraps are where a signed or an unsigned number of some size starts again.
var wraps = [...]uint64{0, 1 << 7, 1 << 8, 1 << 15, 1 << 16, 1 << 31, 1 << 32, 1 << 63}

// maskBits is the most bits that the constant of a bit test has.
const maskBits = 64

// addBreaks notes a comparison of operand with constants. It reports false if that is not of the tree's subject.
func (t *testTree) addBreaks(operand *Value, constants ...uint64) bool {
	subject, offset := subjectAndOffset(operand)
	isVariable := subject.Block != nil || subject.Op == Param
	if !isVariable || t.subject != nil && subject != t.subject {
		return false
	}
	t.subject = subject
	for _, wrap := range wraps {
		t.breaks = append(t.breaks, wrap-offset)
	}
	for _, c := range constants {
		t.breaks = append(t.breaks, c-offset, c-offset+1)
	}
	return true
}

func (t *testTree) addCondition(c *Value) bool {
	switch {
	case c.isLogical() && c.Args[0].Op.IsCompare() && c.Args[1].Op.IsCompare():
		return t.addCondition(c.Args[0]) && t.addCondition(c.Args[1])
	case !c.Op.IsCompare():
		return false
	case bitTested(c) != nil:
		return t.addBitTest(c)
	case c.Args[0].IsConst():
		return t.addBreaks(c.Args[1], c.Args[0].Imm)
	}
	return c.Args[1].IsConst() && t.addBreaks(c.Args[0], c.Args[1].Imm)
}

// A bitTest is a condition on bit subject+offset of a constant.
type bitTest struct {
	cond   *Value
	offset uint64
}

func (t *testTree) addBitTest(c *Value) bool {
	x, offset := bitTested(c), int64(0)
	for x != t.subject {
		if base, n := x.SplitOffset(); n != 0 {
			x, offset = base, offset+n
		} else if x.isExtension() || x.isTruncation() {
			x = x.Args[0]
		} else {
			return false
		}
	}
	for bit := range int64(maskBits + 1) {
		t.breaks = append(t.breaks, uint64(bit-offset))
	}
	t.bitTests = append(t.bitTests, bitTest{c, uint64(offset)})
	return true
}

// bitTested returns x when c tests bit x of a constant: a compiler's form of x == a || x == b.
func bitTested(c *Value) *Value {
	masked, m, ok := c.Args[0].withConst(ir.And)
	if !isEquality(c.Op) || !c.Args[1].Is(0) || !ok {
		return nil
	}
	if masked.isTruncation() {
		masked = masked.Args[0]
	}
	// (set >> x) & 1, or (1 << x) & set
	picksBit := masked.Op == ir.ShrU && m == 1 || masked.Op == ir.Shl
	if !picksBit || !masked.Args[0].IsConst() {
		return nil
	}
	x := masked.Args[1]
	if a, width, ok := x.withConst(ir.And); ok && width == masked.bits()-1 {
		x = a
	}
	return x
}

// add takes b into the tree, if it tests the subject. tables holds the table jumps whose index is known.
func (t *testTree) add(b *Block, tables map[*Block]bool) bool {
	switch {
	case b.Kind == If && t.addCondition(b.Control[0]):
	case b.Kind == Switch && tables[b] && t.addBreaks(b.Control[0], slices.Concat(b.Cases...)...):
		lookup := map[uint64]int{}
		for i, cases := range b.Cases {
			for _, c := range cases {
				lookup[c] = i
			}
		}
		if t.cases == nil {
			t.cases = map[*Block]map[uint64]int{}
		}
		t.cases[b] = lookup
	default:
		return false
	}
	t.blocks = append(t.blocks, b)
	return true
}

// exit returns the edge by which the subject's value n leaves the tree, or nil
// when n is outside a table, which the compiler knew cannot happen.
func (t *testTree) exit(n uint64, inside map[*Block]bool) (from, to *Block) {
	for from = t.blocks[0]; ; from = to {
		answer, _ := evaluateAt(from.Control[0], t.subject, n)
		for _, test := range t.bitTests {
			if (n+test.offset)&t.subject.mask() >= maskBits && dependsOn(from.Control[0], test.cond) {
				t.unsound = true
			}
		}
		if from.Kind == If {
			to = from.succFor(answer)
		} else if at, ok := t.cases[from][answer]; ok {
			to = from.Succs[at]
		} else {
			return nil, nil
		}
		if !inside[to] {
			return from, to
		}
	}
}

// An arm is the values that take one way out of a test tree.
type arm struct {
	from, to *Block
	cases    []uint64
	open     bool // has too many values to list
}

const (
	maxCaseRange = 32  // a longer run of values is a range test, not a list of cases
	maxTreeSize  = 512 // blocks

	// Without a table or a bit test, less than this reads better as a chain of ifs.
	minTreeSize = 3
	minArms     = 4
	// A tree that lists more cases than this is made of range tests.
	casesPerTest    = 2
	casesPerBitTest = 6

	maxEqualities = 8 // in x == a || x == b
)

// mergeTests makes one switch of root and the tests of the same value that follow it, and marks those as absorbed.
func (f *Func) mergeTests(root *Block, tables map[*Block]bool, absorbed []bool) {
	var t testTree
	if !t.add(root, tables) {
		return
	}
	inside := t.grow(tables)
	onlyComparisons := len(t.cases) == 0 && len(t.bitTests) == 0
	if onlyComparisons && len(t.blocks) < minTreeSize {
		return
	}
	arms := t.arms(inside)
	if arms == nil || t.unsound {
		return
	}
	listed := 0
	for _, a := range arms[:len(arms)-1] {
		listed += len(a.cases)
	}
	// Range tests that happen to be on one value read better as they are: if (n < 10) ... else if (n < 20) ...
	testsRanges := len(t.cases) == 0 && listed > casesPerTest*len(t.blocks)+casesPerBitTest*len(t.bitTests)
	if testsRanges || onlyComparisons && len(arms) < minArms {
		return
	}
	f.replaceTree(&t, arms)
	if len(arms) == 2 && listed <= maxEqualities {
		f.asEqualities(root)
	}
	for _, b := range t.blocks {
		absorbed[b.ID] = true
	}
}

// grow adds the tests that only the tree leads to, and returns them.
func (t *testTree) grow(tables map[*Block]bool) map[*Block]bool {
	inside := map[*Block]bool{}
	for i := 0; i < len(t.blocks) && len(t.blocks) < maxTreeSize; i++ {
		if t.blocks[i].Kind != If {
			continue
		}
		for _, next := range t.blocks[i].Succs {
			isPrivate := len(next.Preds) == 1 && len(next.Phis) == 0 && next != t.blocks[0]
			if isPrivate && isSpeculable(next) && t.add(next, tables) {
				inside[next] = true
			}
		}
	}
	return inside
}

// arms groups the subject's values by where they go, with the default last.
func (t *testTree) arms(inside map[*Block]bool) []*arm {
	mask := t.subject.mask()
	breaks := append(t.breaks, 0, signBit(t.subject.size()))
	for i := range breaks {
		breaks[i] &= mask
	}
	slices.Sort(breaks)
	breaks = slices.Compact(breaks)
	var arms []*arm
	byTarget := map[*Block][]*arm{}
	for i, first := range breaks {
		last := mask
		if i+1 < len(breaks) {
			last = breaks[i+1] - 1
		}
		from, to := t.exit(first, inside)
		if to == nil || first > t.subject.Max() {
			continue
		}
		at := slices.IndexFunc(byTarget[to], func(a *arm) bool { return a.from == from || to.sameArguments(a.from, from) })
		if at < 0 {
			at = len(byTarget[to])
			arms = append(arms, &arm{from: from, to: to})
			byTarget[to] = append(byTarget[to], arms[len(arms)-1])
		}
		a := byTarget[to][at]
		a.open = a.open || last-first >= maxCaseRange
		if !a.open {
			for n := range last - first + 1 {
				a.cases = append(a.cases, first+n)
			}
		}
	}
	return withDefaultLast(arms)
}

// withDefaultLast moves the open arm to the end, or else the one with the most cases.
// It returns nil if the arms make no switch.
func withDefaultLast(arms []*arm) []*arm {
	if len(arms) < 2 {
		return nil
	}
	fallback := 0
	for i, a := range arms {
		if a.open && arms[fallback].open && i != fallback {
			return nil
		}
		if a.open || !arms[fallback].open && len(a.cases) >= len(arms[fallback].cases) {
			fallback = i
		}
	}
	last := arms[fallback]
	return append(slices.Delete(arms, fallback, fallback+1), last)
}

func (f *Func) replaceTree(t *testTree, arms []*arm) {
	root := t.blocks[0]
	old := root.Succs
	var succs []*Block
	var cases [][]uint64
	for _, a := range arms {
		edge := f.newBlock(Goto, root.PC)
		edge.Preds, edge.Succs = []*Block{root}, []*Block{a.to}
		a.to.addPredLike(edge, a.from)
		succs = append(succs, edge)
		cases = append(cases, a.cases)
	}
	for _, succ := range old {
		f.excuse(succ, Combined)
		succ.dropPred(root)
	}
	for _, b := range t.blocks[1:] {
		f.hoist(b, root)
	}
	cases[len(cases)-1] = nil
	root.Kind = Switch
	root.Control = []*Value{t.subject}
	root.Succs, root.Cases = succs, cases
	f.changed = true
}

// asEqualities writes a switch with one short list of cases as x == a || x == b.
func (f *Func) asEqualities(b *Block) {
	x := b.Control[0]
	f.current, f.pc = b, b.PC
	matches := f.boolean(false)
	for _, n := range b.Cases[0] {
		matches = f.binary(ir.Or, matches, f.compare(ir.Eq, x, f.Const(x.size(), n)))
	}
	b.Kind = If
	b.Control = []*Value{matches}
	b.Cases = nil
}
