package ir

import (
	"iter"
	"math/bits"
)

// A Reg is one slot of a CPU's register file: a general register, a flag, an
// 8-byte part of a vector register, or an x87 register.
type Reg uint8

// MaxRegs bounds the register slots of any CPU.
const MaxRegs = 128

// NoReg stands where a role has no register.
const NoReg Reg = 0xff

// A RegSet is a set of register slots.
type RegSet struct{ lo, hi uint64 }

// Regs returns the set of the given slots, leaving out NoReg.
func Regs(regs ...Reg) RegSet {
	var s RegSet
	for _, r := range regs {
		if r != NoReg {
			s = s.With(r)
		}
	}
	return s
}

func only(r Reg) RegSet { return RegSet{1 << r, 1 << (r - 64)} }

// Has reports whether r is in s.
func (s RegSet) Has(r Reg) bool { return !s.Intersect(only(r)).Empty() }

// With returns s and r.
func (s RegSet) With(r Reg) RegSet { return s.Union(only(r)) }

// Without returns s less r.
func (s RegSet) Without(r Reg) RegSet { return s.Minus(only(r)) }

// Union returns the slots in either set.
func (s RegSet) Union(t RegSet) RegSet { return RegSet{s.lo | t.lo, s.hi | t.hi} }

// Intersect returns the slots in both sets.
func (s RegSet) Intersect(t RegSet) RegSet { return RegSet{s.lo & t.lo, s.hi & t.hi} }

// Minus returns the slots of s that are not in t.
func (s RegSet) Minus(t RegSet) RegSet { return RegSet{s.lo &^ t.lo, s.hi &^ t.hi} }

// Empty reports whether s has no slot.
func (s RegSet) Empty() bool { return s.lo|s.hi == 0 }

// All yields the slots in ascending order.
func (s RegSet) All() iter.Seq[Reg] {
	return func(yield func(Reg) bool) {
		for half, word := range [2]uint64{s.lo, s.hi} {
			for ; word != 0; word &= word - 1 {
				if !yield(Reg(half*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
