package ssa

import (
	"math"
	"slices"

	"rea/internal/native/ir"
)

// followingCounter returns phi as an earlier counter of its loop plus a constant,
// when the two start that far apart and take the same steps.
func (f *Func) followingCounter(phi *Value) *Value {
	if !slices.ContainsFunc(phi.Args, (*Value).IsStep) {
		return nil
	}
	for _, other := range phi.Block.Phis {
		if other == phi || other.forward != nil || other.Size != phi.Size {
			continue
		}
		if distance, ok := distanceBetween(other, phi); ok && distance > 0 {
			return f.emit(ir.Add, phi.size(), 0, other, f.Const(phi.size(), uint64(distance)))
		}
	}
	return nil
}

// maxCounterDistance is how far apart two counters may be for one to read as the other plus a constant.
const maxCounterDistance = 1 << 12

// distanceBetween returns how far the phi b is above the phi a, if that is the same on every path.
func distanceBetween(a, b *Value) (distance int64, ok bool) {
	for i, x := range a.Args {
		y := b.Args[i]
		xBase, xStep := x.SplitOffset()
		yBase, yStep := y.SplitOffset()
		apart := yStep - xStep
		switch {
		case xBase == a && yBase == b && apart == 0:
			continue
		case x.IsConst() && y.IsConst():
			apart = y.Int() - x.Int()
		case x.Op == Local && y.Op == Local && (x.Int() < 0) != (y.Int() < 0):
			return 0, false // a local and a parameter are two objects in C
		case x.isSymbolic() && x.Op == y.Op:
			apart = int64(y.Imm - x.Imm)
		case xBase != yBase || xBase.Block == a.Block:
			return 0, false
		}
		if ok && apart != distance {
			return 0, false
		}
		distance, ok = apart, true
	}
	return distance, ok && distance < maxCounterDistance
}

// countItems rescales a loop's byte offset to count the items that it steps over,
// so that an access reads a[i] and not *(int *)((char *)a + i).
func (f *Func) countItems() {
	var users [][]*Value
	for _, b := range f.Blocks {
		for _, phi := range slices.Clone(b.Phis) {
			at := stepOfCounter(phi)
			if at < 0 || phi.size() != f.word {
				continue
			}
			if users == nil {
				users = f.Users()
			}
			step, start := phi.Args[at], phi.Args[1-at]
			size := min(itemsIndexed(phi, step, users), itemsIndexed(step, step, users))
			if size <= 1 || size > longestInt || start.Int()%size != 0 || step.Args[1].Int()%size != 0 {
				continue
			}
			f.rescale(phi, step, at, size, users)
		}
	}
}

// stepOfCounter returns which argument of phi is its step, when it is the i of `for (i = 0; ...; i += 4)`, or -1.
func stepOfCounter(phi *Value) int {
	at := slices.IndexFunc(phi.Args, (*Value).IsStep)
	if at < 0 || len(phi.Args) != 2 || !phi.Args[1-at].IsConst() || phi.Args[at].Args[0] != phi {
		return -1
	}
	return at
}

// itemsIndexed returns the least size read or written at an address that v is added to,
// or 0 when v has another use.
func itemsIndexed(v, step *Value, users [][]*Value) int64 {
	least := int64(math.MaxInt64)
	for _, u := range usersOf(v, users) {
		isCounter := u == step.Args[0] && slices.Contains(u.Args, step)
		switch {
		case u == step, isCounter, u.Op.IsCompare():
		case u.Op == ir.Add:
			least = min(least, itemsIndexed(u, step, users))
		case v.Op == ir.Add && v != step && isAddressOf(v, u):
			least = min(least, int64(u.Size))
		default:
			return 0
		}
	}
	return least
}

// rescale replaces phi, whose argument at is step, with size times a new counter.
func (f *Func) rescale(phi, step *Value, at int, size int64, users [][]*Value) {
	count := f.newPhi(phi.Block, f.word)
	count.Reg, count.PC = phi.Reg, phi.PC
	scale := f.Const(f.word, uint64(size))
	var next *Value
	f.before(step, func() {
		next = f.emit(ir.Add, f.word, 0, count, f.Const(f.word, uint64(step.Args[1].Int()/size)))
		f.replace(step, f.emit(ir.Mul, f.word, 0, next, scale))
	})
	count.Args = []*Value{next, next}
	count.Args[1-at] = f.Const(f.word, uint64(phi.Args[1-at].Int()/size))
	// A loop ends long before its offset could wrap, so a test for its end can count items too.
	for _, u := range usersOf(step, users) {
		if !isEquality(u.Op) {
			continue
		}
		i := slices.Index(u.Args, step)
		if end := u.Args[1-i]; end.IsConst() && end.Int()%size == 0 {
			u.Args[i], u.Args[1-i] = next, f.Const(f.word, uint64(end.Int()/size))
		} else if n, c, ok := end.withConst(ir.Mul); ok && c%uint64(size) == 0 && n.isExtension() {
			f.before(u, func() { u.Args[i], u.Args[1-i] = next, f.binaryConst(ir.Mul, n, c/uint64(size)) })
		}
	}
	f.replace(phi, f.emitIn(phi.Block, ir.Mul, f.word, 0, count, scale))
	moveLastToFront(phi.Block, 1)
}

// usersOf is users[v.ID], for a table that may be older than v.
func usersOf(v *Value, users [][]*Value) []*Value {
	if int(v.ID) >= len(users) {
		return nil
	}
	return users[v.ID]
}
