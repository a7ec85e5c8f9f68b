package proto

import (
	"slices"

	"rea/internal/native/ir"
)

// Where long double is a Quad, the upper half of a float register can carry part of an argument or a result.
// But code for plain doubles touches those halves too: every scalar instruction clears one, and
//
//	mov v1.16b, v0.16b
//
// copies one for no reason. So a cleared half holds nothing, and copies only count in a function that shows other signs of Quads.

// An upperUse is what a node does to upper halves, other than what its use and unread masks say.
// Bit i stands for the ith of convention.uppers, which keeps nodes small.
type upperUse struct {
	copiedFrom uint8 // read before being written, but only to be copied
	copiedTo   uint8 // last written by a copy, and not read afterwards
	cleared    uint8 // last written with zero
}

func (c *convention) lowestUpper() mask { return c.uppers & -c.uppers }

func (c *convention) packUppers(m mask) uint8 {
	if m&c.uppers == 0 {
		return 0
	}
	return uint8(m & c.uppers / c.lowestUpper())
}

func (c *convention) unpackUppers(packed uint8) mask { return mask(packed) * c.lowestUpper() }

// handlesQuads reports whether s's copies of upper halves are to be taken seriously. Once true, it stays so.
func (s *summary) handlesQuads() bool {
	uppers := s.conv.uppers
	if uppers == 0 {
		return false
	}
	// Nothing but a copy shows the type of: long double second(long double a, long double b) { return b; }
	onlyCopies := len(s.calls) == 0 && !s.hasFloatMath && s.open()
	passesOne := func(c call) bool {
		params, _ := c.params()
		return (params|c.likelyResults())&uppers != 0
	}
	usesOne := func(n node) bool { return n.use&uppers != 0 }
	return onlyCopies || s.used&uppers != 0 || slices.ContainsFunc(s.calls, passesOne) || slices.ContainsFunc(s.nodes, usesOne)
}

// reads returns the registers that n reads before writing them.
func (s *summary) reads(n *node, quads bool) mask {
	if quads {
		return n.use | s.conv.unpackUppers(n.uppers.copiedFrom)
	}
	return n.use
}

// leaves returns the registers that n writes and does not read afterwards.
func (s *summary) leaves(n *node, quads bool) mask {
	if quads {
		return n.unread | s.conv.unpackUppers(n.uppers.copiedTo)
	}
	return n.unread
}

// fills returns the registers in which n leaves a value.
func (s *summary) fills(n *node) mask { return n.def &^ s.conv.unpackUppers(n.uppers.cleared) }

// getUpper notes a read of an upper half.
func (w *sweeper) getUpper(bit mask) {
	packed := w.s.conv.packUppers(bit)
	switch {
	case w.cur.def&bit != 0:
	case w.onlyCopiesLanes():
		w.cur.uppers.copiedFrom |= packed
	default:
		w.cur.use |= bit
	}
	w.cur.unread &^= bit
	w.cur.uppers.copiedTo &^= packed
}

// putUpper notes a write to an upper half.
func (w *sweeper) putUpper(op *ir.Op, bit mask) {
	uppers, packed := &w.cur.uppers, w.s.conv.packUppers(bit)
	w.cur.def |= bit
	w.cur.unread &^= bit
	uppers.copiedTo &^= packed
	uppers.cleared &^= packed
	switch source := &w.code.Ops[op.A]; {
	case source.Code == ir.Const && source.Imm == 0:
		uppers.cleared |= packed
	case w.onlyCopiesLanes():
		uppers.copiedTo |= packed
	default:
		w.cur.unread |= bit
	}
}

// onlyCopiesLanes reports whether the current instruction moves or masks whole vector registers, as mov and bif do.
func (w *sweeper) onlyCopiesLanes() bool {
	puts := 0
	for i := range w.code.Ops {
		switch op := &w.code.Ops[i]; op.Code {
		case ir.Get, ir.And, ir.Or, ir.Xor, ir.Not:
			if op.Code == ir.Get && op.Reg < trackedRegs {
				return false // a general register goes into every lane
			}
		case ir.Put:
			puts++
		default:
			return false
		}
	}
	return puts == 2
}
