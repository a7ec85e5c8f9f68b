package ssa

import (
	"cmp"

	"rea/internal/base/binread"
	"rea/internal/native/ir"
)

// A base identifies what an address is a constant distance from.
type base struct {
	op    ir.Opcode
	value *Value
}

func baseOf(address *Value) base {
	if address.isSymbolic() {
		return base{op: address.Op}
	}
	v, _ := address.SplitOffset()
	return base{value: v}
}

func offsetOf(address *Value) int64 {
	if address.isSymbolic() {
		return int64(address.Imm)
	}
	_, n := address.SplitOffset()
	return n
}

// bytesOf returns what a load or a store touches, as offsets from its base.
func bytesOf(access *Value) Span {
	start := offsetOf(access.Args[0])
	return Span{start, start + int64(access.Size)}
}

// distance returns how far above one access another with the same base is.
func distance(from, to *Value) int64 { return offsetOf(to.Args[0]) - offsetOf(from.Args[0]) }

func byAddress(x, y *Value) int { return cmp.Compare(offsetOf(x.Args[0]), offsetOf(y.Args[0])) }

// areApart reports whether two accesses cannot touch the same byte, whatever their offsets.
// That holds when one is to the frame, and the other to a global or through a parameter, which predates the frame.
func areApart(x, y *Value) bool {
	a, b := baseOf(x.Args[0]), baseOf(y.Args[0])
	if b.op == Local {
		a, b = b, a
	}
	isGlobal := b.value == nil && b.op != Local
	throughParam := b.value != nil && b.value.Op == Param
	return a.op == Local && (isGlobal || throughParam)
}

// mayOverlap reports whether two accesses, at their own offsets, may touch the same byte.
func mayOverlap(x, y *Value) bool {
	a, b := x.Args[0], y.Args[0]
	if a.isSymbolic() && b.isSymbolic() && a.Op != b.Op {
		return false
	}
	return baseOf(a) != baseOf(b) || bytesOf(x).overlaps(bytesOf(y))
}

// isAddressOf reports whether user, which has v as an argument, only loads or stores through it.
func isAddressOf(v, user *Value) bool {
	return user.Op == ir.Load || user.Op == ir.Store && user.Args[1] != v
}

// partInMemory returns where in memory a part of a value lies, given its offset from the value's lowest byte.
// It also converts the other way.
func (f *Func) partInMemory(offset, partSize, wholeSize int) int {
	if f.Program.Image.Order == binread.BigEndian {
		return wholeSize - partSize - offset
	}
	return offset
}
