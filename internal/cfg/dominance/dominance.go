// Package dominance orders the blocks and finds the dominators of any kind of control-flow graph.
package dominance

// Immediate returns the immediate dominator of each block, by Cooper, Harvey and Kennedy's iteration.
// order is a reverse postorder, and rank gives a block's place in it. The entry dominates itself.
func Immediate[Block comparable](order []Block, rank func(Block) int, predecessors func(Block) []Block) []Block {
	const none = -1
	idom := make([]int, len(order))
	for i := 1; i < len(idom); i++ {
		idom[i] = none
	}
	for changed := true; changed; {
		changed = false
		for i := 1; i < len(order); i++ {
			common := none
			for _, block := range predecessors(order[i]) {
				p := rank(block)
				if p < 0 || p >= len(order) || order[p] != block || idom[p] == none {
					continue // it cannot be reached, or has not been yet
				}
				for common != none && common != p {
					if common > p {
						common = idom[common]
					} else {
						p = idom[p]
					}
				}
				common = p
			}
			changed = changed || common != idom[i]
			idom[i] = common
		}
	}
	blocks := make([]Block, len(order))
	for i, d := range idom {
		blocks[i] = order[d]
	}
	return blocks
}
