package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// repeatCheapValues gives each user its own copy of an address computation or a
// cast, which reads better spelled out than kept in a variable.
func (f *Func) repeatCheapValues() {
	users := f.Users()
	cheap := make([]bool, f.nextID)
	addressOnly := make([]bool, f.nextID)
	for _, b := range slices.Backward(f.Blocks) {
		for _, v := range slices.Backward(b.Values) {
			addressOnly[v.ID] = int(v.Uses) == len(users[v.ID]) && !slices.ContainsFunc(users[v.ID], func(u *Value) bool {
				return !isAddressOf(v, u) && (!addressOnly[u.ID] || u.Op != ir.Add && u.Op != ir.Mul && u.Op != ir.SignExt && u.Op != ir.ZeroExt)
			})
			scaled := v.Op == ir.Mul && v.Args[1].IsConst() && v.Uses <= 3 && v.Args[0].Op == ir.SignExt && int(v.Uses) == len(users[v.ID]) &&
				!slices.ContainsFunc(users[v.ID], func(u *Value) bool { return u.Op != ir.Add && u.Op != ir.Sub && u.Op != ir.Not })
			cheap[v.ID] = scaled || v.Op == ir.SignExt && v.Uses == 1 && len(users[v.ID]) == 1 && cheap[users[v.ID][0].ID] || isCheap(v, addressOnly[v.ID], accessCount(v, users, 0))
		}
	}
	var repeat func(v *Value, nested bool) *Value
	repeat = func(v *Value, nested bool) *Value {
		if int(v.ID) >= len(cheap) || !cheap[v.ID] || v.Uses == 1 && !nested && v.Block == f.current {
			return v
		}
		args := slices.Clone(v.Args)
		for i, a := range args {
			args[i] = repeat(a, true)
		}
		own := f.emit(v.Op, v.size(), v.Imm, args...)
		own.zeros, own.Uses, f.changed = v.zeros, 1, true
		cheap = append(cheap, make([]bool, int(own.ID)+1-len(cheap))...)
		cheap[own.ID] = true
		return own
	}
	f.walk(func(v *Value) *Value {
		for i, a := range v.Args {
			if base, n := a.SplitOffset(); i == 0 && isAddressOf(a, v) && a.IsStep() && a.Uses > 1 && usedAfter(base, v, users) {
				v.Args[0], f.changed = f.emit(ir.Add, a.size(), 0, base, f.Const(a.size(), uint64(n))), true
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

// usedAfter reports whether some access through base follows v.
func usedAfter(base, v *Value, users [][]*Value) bool {
	return slices.ContainsFunc(users[base.ID], func(u *Value) bool { return u.Op != Phi && !u.IsStep() && u.PC >= v.PC })
}

func accessCount(v *Value, users [][]*Value, depth int) int {
	n := 0
	for _, u := range users[v.ID] {
		if u.Op == ir.Add && depth < 2 {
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
	case ir.ZeroExt, ir.SignExt, ir.Extract:
		return addressOnly && v.Op != ir.Extract || shared(v.Args[0]) && v.Imm == 0 && (v.Uses <= 3 || v.Op != ir.Extract)
	case ir.Mul:
		return addressOnly && v.Args[1].IsConst()
	case ir.Add:
		return addressOnly && (v.Args[1].IsConst() && (shared(v.Args[0]) || v.Uses == 1 || v.Args[0].Op == ir.Load) ||
			accesses <= 4 && shared(v.Args[0]))
	case ir.BoolNot:
		return true
	case ir.And: // the mask of a shift's count
		return v.Size == 1 && (v.Args[1].Is(31) || v.Args[1].Is(63)) && v.Uses <= 3
	case ir.FConvert:
		return v.Size == 10 && shared(v.Args[0])
	}
	return (v.Op.IsCompare() || v.Op.IsFloatCompare()) && v.Uses <= 2 && shared(v.Args[0]) && shared(v.Args[1])
}
