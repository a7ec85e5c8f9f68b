package bytecode

import (
	"iter"
	"math/big"
	"slices"
)

// A registerSet is a set of the numbers in Var.Register.
type registerSet struct{ bits big.Int }

func (s *registerSet) add(r int)                    { s.bits.SetBit(&s.bits, r, 1) }
func (s *registerSet) remove(r int)                 { s.bits.SetBit(&s.bits, r, 0) }
func (s *registerSet) has(r int) bool               { return s.bits.Bit(r) != 0 }
func (s *registerSet) addAll(other *registerSet)    { s.bits.Or(&s.bits, &other.bits) }
func (s *registerSet) removeAll(other *registerSet) { s.bits.AndNot(&s.bits, &other.bits) }

func (s *registerSet) overlaps(other *registerSet) bool {
	return new(big.Int).And(&s.bits, &other.bits).Sign() != 0
}

func (s *registerSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for r := range s.bits.BitLen() {
			if s.has(r) && !yield(r) {
				return
			}
		}
	}
}

func (e *Expr) isRegister() bool { return e.Var != nil && e.Var.Register > 0 }

// assignedRegister returns the register that a statement sets, or nil.
func (e *Expr) assignedRegister() *Var {
	if v := e.assigned(); v != nil && v.Register > 0 {
		return v
	}
	return nil
}

// registers visits the uses and assignments of registers in b, in the order that they happen.
func (b *Block) registers(visit func(e *Expr, sets bool)) {
	use := func(e *Expr) {
		if e.isRegister() {
			visit(e, false)
		}
	}
	for _, s := range b.Code {
		if s.assignedRegister() != nil {
			s.Args[1].walk(use)
			visit(s.Args[0], true)
		} else {
			s.walk(use)
		}
	}
	b.Test.walk(use)
}

// liveness returns the registers that may be read after entering each block of a reverse postorder.
func liveness(order []*Block) []registerSet {
	live, set := make([]registerSet, len(order)), make([]registerSet, len(order))
	for i, b := range order {
		b.registers(func(e *Expr, sets bool) {
			if r := e.Var.Register; sets {
				set[i].add(r)
			} else if !set[i].has(r) {
				live[i].add(r)
			}
		})
	}
	var in registerSet
	for changed := true; changed; {
		changed = false
		for i, b := range slices.Backward(order) {
			in.bits.SetInt64(0)
			for _, s := range b.Succs {
				in.addAll(&live[s.rank-1])
			}
			in.removeAll(&set[i])
			// A handler sees the registers as they were before the block.
			for _, h := range b.Handlers {
				in.addAll(&live[h.Target.rank-1])
			}
			in.removeAll(&live[i])
			if in.bits.Sign() != 0 {
				live[i].addAll(&in)
				changed = true
			}
		}
	}
	return live
}
