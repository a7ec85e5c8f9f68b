package bytecode

import "slices"

// absorb takes into the assignment s the statements after it that are part of the same source
// expression, and returns those that are left. The nearest is the last of rest.
func (m *Method) absorb(s *Expr, rest []*Expr) []*Expr {
	v, value := s.assigned(), s.Args[1]
	if len(rest) == 0 || v.defs != 1 && value.Op != NewArray {
		return rest
	}
	if value.Op == NewArray && len(value.Args) == 1 && value.Args[0].Op == Const {
		return absorbElements(s, rest)
	}
	if !v.Temp {
		return rest
	}
	if left, handled := m.Dialect.absorb(s, rest); handled {
		return left
	}
	next, after := splitLast(rest)
	if next.isStore() && (absorbStep(s, next) || absorbCopy(s, rest)) {
		return after
	}
	return rest
}

// absorbStep makes t = x++ of t = x; x = t + 1.
func absorbStep(s, next *Expr) bool {
	v, place := s.assigned(), s.Args[1]
	step := stepOf(next, v)
	if step == "" || !equal(next.Args[0], place) || !isPlain(place) {
		return false
	}
	s.Args[1] = &Expr{Op: Step, Text: step, Args: []*Expr{place}, At: next.At}
	v.uses--
	return true
}

// storesAndUses reports whether the statements are t = e; place = t; and then some other.
func storesAndUses(s *Expr, rest []*Expr) bool {
	next, after := splitLast(rest)
	return next.isStore() && next.Args[1].is(s.assigned()) && s.Args[1].Op != Caught && len(after) > 0
}

// absorbCopy makes x = e; use(x) of t = e; x = t; use(t).
func absorbCopy(s *Expr, rest []*Expr) bool {
	if !storesAndUses(s, rest) {
		return false
	}
	v, x := s.assigned(), rest[len(rest)-1].assigned()
	if x == nil || x == v {
		return false
	}
	user := rest[len(rest)-2]
	// Between two uses, something else might change an x that escapes.
	keepsValue := user.mentions(x) == 0 && (!x.Escapes || v.uses == 2)
	if user.mentions(v) != v.uses-1 || !keepsValue {
		return false
	}
	user.walk(func(e *Expr) {
		if e.Var == v {
			e.Var = x
			x.uses++
		}
	})
	s.Args[0] = Use(x)
	return true
}

// stepOf returns ++ or -- if s assigns one more or less than v.
func stepOf(s *Expr, v *Var) string {
	sum := s.Args[1]
	if sum.Op != Binary || !sum.Args[0].is(v) || !sum.Args[1].isConst(1) {
		return ""
	}
	if sum.Text == "+" || sum.Text == "-" {
		return sum.Text + sum.Text
	}
	return ""
}

// FillArray is the Intrinsic that stores constants, its other arguments, from the start of an array.
const FillArray = "fillArray"

// maxLengthPerStore keeps an array that is mostly zeros from becoming an initialiser.
const maxLengthPerStore = 2

// absorbElements makes an initialiser of the stores that fill a new array.
func absorbElements(s *Expr, rest []*Expr) []*Expr {
	v, array := s.assigned(), s.Args[1]
	length := array.Args[0].Bits
	fill, after := splitLast(rest)
	if fill.isIntrinsic(FillArray) && fill.Args[0].is(v) && int64(len(fill.Args)-1) == length {
		array.Op, array.Args = ArrayOf, fill.Args[1:]
		v.uses--
		return after
	}
	if length <= 0 || length > int64(maxLengthPerStore*len(rest)) {
		return rest
	}
	var elements []*Expr
	taken := 0
	for _, store := range slices.Backward(rest) {
		index, ok := storedIndex(store, v)
		if !ok || index < int64(len(elements)) || index >= length {
			break
		}
		// A compiler leaves out the stores of zero.
		for int64(len(elements)) < index {
			elements = append(elements, Number(0, nil))
		}
		elements = append(elements, store.Args[1])
		taken++
	}
	if int64(len(elements)) != length {
		return rest
	}
	array.Op, array.Args = ArrayOf, elements
	v.uses -= taken
	return rest[:len(rest)-taken]
}

// storedIndex matches array[index] = x, where the index is a constant and x does not mention the array.
func storedIndex(store *Expr, array *Var) (index int64, ok bool) {
	if !store.isStore() || store.Args[0].Op != Element || store.mentions(array) != 1 {
		return 0, false
	}
	place := store.Args[0].Args
	if len(place) != 2 || !place[0].is(array) || place[1].Op != Const {
		return 0, false
	}
	return place[1].Bits, true
}
