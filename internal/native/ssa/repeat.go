package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// A value with more uses than these keeps its variable.
const (
	maxRepeats           = 3
	maxComparisonRepeats = 2
	maxIndexedAccesses   = 4 // of a[i], with its members
)

// repeatCheapValues gives each user its own copy of an address computation or a
// cast, which reads better spelled out than kept in a variable.
func (f *Func) repeatCheapValues() {
	users := f.Users()
	cheap := f.findCheapValues(users)
	var repeat func(v *Value, nested bool) *Value
	repeat = func(v *Value, nested bool) *Value {
		isOwnAlready := v.Uses == 1 && !nested && v.Block == f.current
		if int(v.ID) >= len(cheap) || !cheap[v.ID] || isOwnAlready {
			return v
		}
		args := slices.Clone(v.Args)
		for i, a := range args {
			args[i] = repeat(a, true)
		}
		own := f.emit(v.Op, v.size(), v.Imm, args...)
		own.zeros = v.zeros
		own.Uses = 1
		f.changed = true
		cheap = append(cheap, make([]bool, int(own.ID)+1-len(cheap))...)
		cheap[own.ID] = true
		return own
	}
	f.walk(func(v *Value) *Value {
		for i, a := range v.Args {
			// An access at p + 1 that comes before one at p is p[1], and not the loop's ++p.
			accessesStep := i == 0 && isAddressOf(a, v) && a.IsStep() && a.Uses > 1
			if accessesStep && usedAfter(a.Args[0], v, users) {
				v.Args[0] = f.emit(ir.Add, a.size(), 0, a.Args...)
				f.changed = true
			} else {
				v.Args[i] = repeat(a, false)
			}
		}
		return v
	}, func(b *Block) {
		for i, v := range b.Control {
			b.Control[i] = repeat(v, false)
		}
	})
}

// findCheapValues says, by ID, which values to repeat.
func (f *Func) findCheapValues(users [][]*Value) []bool {
	cheap := make([]bool, f.nextID)
	addressOnly := make([]bool, f.nextID) // all that it does is to form addresses
	for _, b := range slices.Backward(f.Blocks) {
		for _, v := range slices.Backward(b.Values) {
			by := users[v.ID]
			allListed := int(v.Uses) == len(by) // no block ends with it
			addressOnly[v.ID] = allListed && every(by, func(u *Value) bool {
				computes := u.Op == ir.Add || u.Op == ir.Mul || u.isExtension()
				return isAddressOf(v, u) || computes && addressOnly[u.ID]
			})
			goesWithUser := v.Op == ir.SignExt && v.Uses == 1 && allListed && cheap[by[0].ID]
			cheap[v.ID] = goesWithUser || allListed && isScaledIndex(v, by) ||
				isCheap(v, addressOnly[v.ID], accessCount(v, users, 0))
		}
	}
	return cheap
}

// isScaledIndex reports whether v is the (long)i * 8 of pointer arithmetic.
func isScaledIndex(v *Value, users []*Value) bool {
	index, _, scales := v.withConst(ir.Mul)
	adds := func(u *Value) bool { return u.Op == ir.Add || u.Op == ir.Sub || u.Op == ir.Not }
	return scales && index.Op == ir.SignExt && v.Uses <= maxRepeats && every(users, adds)
}

// usedAfter reports whether some access through base follows v.
func usedAfter(base, v *Value, users [][]*Value) bool {
	return slices.ContainsFunc(users[base.ID], func(u *Value) bool { return u.Op != Phi && !u.IsStep() && u.PC >= v.PC })
}

// accessCount counts the users of v and of the sums that start with it.
func accessCount(v *Value, users [][]*Value, depth int) int {
	const maxDepth = 2
	n := 0
	for _, u := range users[v.ID] {
		if u.Op == ir.Add && depth < maxDepth {
			n += accessCount(u, users, depth+1)
		} else {
			n++
		}
	}
	return n
}

func isCheap(v *Value, addressOnly bool, accesses int) bool {
	// Repeating is pointless when it would leave an operand in a variable of its own.
	shared := func(a *Value) bool { return a.Uses > 1 || a.Block == nil || a.Op == Phi }
	switch v.Op {
	case ir.ZeroExt, ir.SignExt: // (long)i
		return addressOnly || shared(v.Args[0])
	case ir.Extract: // (int)n
		return v.isTruncation() && shared(v.Args[0]) && v.Uses <= maxRepeats
	case ir.Mul: // the scale in a[i]
		return addressOnly && v.Args[1].IsConst()
	case ir.Add:
		base := v.Args[0]
		isMember := v.Args[1].IsConst() && (shared(base) || v.Uses == 1 || base.Op == ir.Load) // p->next
		isItem := accesses <= maxIndexedAccesses && shared(base)                               // a[i]
		return addressOnly && (isMember || isItem)
	case ir.BoolNot:
		return true
	case ir.And: // the mask of a shift's count
		return v.Size == 1 && (v.Args[1].Is(31) || v.Args[1].Is(63)) && v.Uses <= maxRepeats
	case ir.FConvert:
		return v.Size == extendedSize && shared(v.Args[0])
	}
	compares := v.Op.IsCompare() || v.Op.IsFloatCompare()
	return compares && v.Uses <= maxComparisonRepeats && every(v.Args, shared)
}
