package infer

import (
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
)

// findAccesses records how v uses pointers.
func (t *Types) findAccesses(v *ssa.Value) {
	switch {
	case accessesMemory(v):
		t.recordAccess(v)
	case isSum(v) && t.of(v).pointer:
		t.recordMove(v)
	case v.Op.IsCompare():
		// In p != end, both point to the same kind of item.
		a, b := v.Args[0], v.Args[1]
		bothPointers := t.of(a).pointer && t.of(b).pointer
		if bothPointers && !t.isObject(a) && !t.isObject(b) {
			unify(t.of(a), t.of(b))
		}
	}
}

// recordAccess notes the item that a load or a store reaches.
func (t *Types) recordAccess(v *ssa.Value) {
	sum := v.Args[0].AsOperand()
	base, scale := t.split(sum)
	if base == nil {
		return
	}
	item := t.of(v)
	if writes := len(v.Args) > 1; writes {
		stored := v.Args[len(v.Args)-1]
		item.size = int(stored.Size)
		if t.isObject(stored) {
			item.pointer = true
		} else {
			unify(item, t.of(stored))
		}
	}
	t.of(base).access(sum.Offset, scale, item)
	t.pointers = append(t.pointers, t.of(base))
}

// recordMove relates the pointer v = base + scale*index + offset to its base.
func (t *Types) recordMove(v *ssa.Value) {
	sum := v.Sum()
	base, scale := t.split(sum)
	if base == nil {
		return
	}
	from, to := t.of(base), t.of(v)
	from.moved = true
	to.moved = true
	if from != to && t.isOnlyOperand(v) {
		return
	}
	from.indexed = gcd(from.indexed, scale)
	from.stride = gcd(from.stride, scale)
	derived := derivation{value: to, base: from, offset: sum.Offset}
	// q = p + 8 may be the address of a field, which has a type of its own.
	mayBeField := from != to && scale == 0
	if mayBeField || t.isObject(base) {
		t.derived = append(t.derived, derived)
		return
	}
	// p += 8, where a loop has already joined the two.
	if from == to {
		from.stride = gcd(from.stride, sum.Offset)
	}
	if sum.Offset == 0 {
		unify(from, to) // q = p + i
	} else {
		t.derived = append(t.derived, derived) // q = &p[i].field
	}
}

// isOnlyOperand reports whether the sum v is written in its one use, as in p[i], and nothing else is known of it.
// That use records all that there is to say.
func (t *Types) isOnlyOperand(v *ssa.Value) bool {
	c := t.of(v)
	isBare := c == t.classes[v.ID] && len(c.accesses) == 0 && c.stride == 0
	return v.Inlined && v.Uses == 1 && isBare
}

// split returns an address's pointer, or nil, and the step of its indices.
func (t *Types) split(sum ssa.Sum) (base *ssa.Value, scale int64) {
	at := t.Base(sum)
	if at < 0 {
		return nil, 0
	}
	for i, term := range sum.Terms {
		if i != at {
			scale = gcd(scale, term.Scale*knownMultiple(term.Value))
		}
	}
	return sum.Terms[at].Value, scale
}

// maxItemSize bounds the factor that is taken for the size of an item. A larger one belongs to a hash.
const maxItemSize = 1 << 16

// knownMultiple returns a number that divides v: a byte offset kept in a variable still indexes items.
func knownMultiple(v *ssa.Value) int64 {
	if v.Op == ir.Mul && v.Args[1].IsConst() && v.Args[1].Imm < maxItemSize {
		return v.Args[1].Int()
	}
	if v.Op != ssa.Phi {
		return 1
	}
	// for (offset = 0; ...; offset += 24)
	var step int64
	for _, a := range v.Args {
		switch base, n := a.SplitOffset(); {
		case a.IsConst():
			step = gcd(step, a.Int())
		case base == v:
			step = gcd(step, n)
		default:
			return 1
		}
	}
	return max(step, 1)
}
