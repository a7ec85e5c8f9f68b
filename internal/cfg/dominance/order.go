package dominance

import "slices"

// A Direction says at which end of a block's successors a walk starts. Where several orders
// are valid, the successor that is walked last comes first in the result.
type Direction bool

// The directions.
const (
	Forward  Direction = false
	Backward Direction = true
)

// ReversePostorder returns the blocks that entry leads to, each before those that only it leads to.
// It reuses the storage of buffer, which may be nil. visit marks a block, and reports whether that was the first time.
func ReversePostorder[Block any](
	buffer []Block, entry Block, direction Direction, successors func(Block) []Block, visit func(Block) bool,
) []Block {
	type frame struct {
		block   Block
		waiting []Block
	}
	visit(entry)
	order := buffer[:0]
	stack := append(make([]frame, 0, 32), frame{entry, successors(entry)})
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		last := len(top.waiting) - 1
		if last < 0 {
			order = append(order, top.block)
			stack = stack[:len(stack)-1]
			continue
		}
		var next Block
		if direction == Backward {
			next, top.waiting = top.waiting[last], top.waiting[:last]
		} else {
			next, top.waiting = top.waiting[0], top.waiting[1:]
		}
		if visit(next) {
			stack = append(stack, frame{next, successors(next)})
		}
	}
	slices.Reverse(order)
	return order
}

// Marks holds, by block number, whether a walk has been there.
type Marks[Number int | int32] []bool

// Visit is for ReversePostorder.
func (m Marks[Number]) Visit(block Number) bool {
	first := !m[block]
	m[block] = true
	return first
}
