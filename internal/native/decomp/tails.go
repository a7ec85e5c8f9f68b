package decomp

import (
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/ssa"
	"rea/internal/native/tidy"
)

// Compilers copy the code after a join into each path to it, to save a jump. This file undoes that.

const (
	// maxTailRounds bounds how far back from a join copies are followed.
	maxTailRounds = 8
	// maxTwins bounds the blocks of one ending that each new one is compared with.
	maxTwins = 32
	// maxEmptyHops bounds a chain of blocks that only jump, which may be a loop.
	maxEmptyHops = 8
	// minSharedExit is the length, in tokens, from which a return is worth sharing.
	minSharedExit = 12
)

// An ending is where a block goes, and how large its test is. Only blocks with one ending can share a tail.
type ending struct{ yes, no, test int }

// none stands for a successor that a block lacks, and for the tail of two blocks whose tests differ.
const none = -1

// shareTails gives the blocks that end with the same statements, and go to the same places, one copy of
// that ending. It returns the new blocks, or nil when there is nothing to share.
func shareTails(plain []*block) []*block {
	t := tailSharer{blocks: make([]*block, len(plain))}
	for i, b := range plain {
		own := *b
		t.blocks[i] = &own
	}
	rounds := 0
	for rounds < maxTailRounds && t.round() {
		rounds++
	}
	if rounds == 0 {
		return nil
	}
	return t.blocks
}

type tailSharer struct{ blocks []*block }

// round shares each block's tail with the later block that has most in common. It reports whether any did.
func (t *tailSharer) round() (changed bool) {
	groups := map[ending][]int{}
	for i, b := range slices.Backward(t.blocks) {
		key, ok := t.endingOf(b)
		if !ok {
			continue
		}
		group := groups[key]
		at, length := t.bestTwin(b, group)
		sharesNothing := length == none || length == 0 && b.test == nil
		if sharesNothing {
			if len(group) < maxTwins {
				groups[key] = append(group, i)
			}
			continue
		}
		group[at] = t.splitOff(group[at], length)
		b.cut(length, group[at])
		changed = true
	}
	return changed
}

// bestTwin returns the index in group of the block that shares the longest tail with b, and that tail's length.
func (t *tailSharer) bestTwin(b *block, group []int) (at, length int) {
	length = none
	for i, twin := range group {
		if n := commonTail(b, t.blocks[twin]); n > length {
			at, length = i, n
		}
	}
	return at, length
}

// splitOff makes the last statements of a node, with its test, a node of their own, and returns that.
func (t *tailSharer) splitOff(node, length int) int {
	const entry = 0 // which nothing may jump to
	b := t.blocks[node]
	if length == len(b.code) && node != entry {
		return node
	}
	tail := *b
	tail.code = b.code[len(b.code)-length:]
	added := len(t.blocks)
	t.blocks = append(t.blocks, &tail)
	b.cut(length, added)
	return added
}

// cut replaces b's test and last statements with a jump.
func (b *block) cut(statements, to int) {
	b.code = b.code[:len(b.code)-statements]
	b.test = nil
	b.next = []int{to}
}

func (b *block) isEmpty() bool { return b.test == nil && len(b.code) == 0 }

// endingOf returns b's ending, or false if b has nothing to share. It may turn b's test round,
// since one copy may test the opposite and branch the other way.
func (t *tailSharer) endingOf(b *block) (ending, bool) {
	if b.isEmpty() || b.test != nil && b.Kind == ssa.Switch {
		return ending{}, false
	}
	targets := [2]int{none, none}
	for i, next := range b.next {
		targets[i] = t.destination(next)
	}
	yes, no := targets[0], targets[1]
	if b.test != nil && yes > no {
		yes, no = no, yes
		b.test = tidy.Truth(tidy.Not(b.test))
		b.next = []int{yes, no}
	}
	return ending{yes: yes, no: no, test: tokens(b.test)}, true
}

// destination returns the first node from this one on that does more than jump.
func (t *tailSharer) destination(node int) int {
	for range maxEmptyHops {
		b := t.blocks[node]
		if !b.isEmpty() || len(b.next) != 1 {
			break
		}
		node = b.next[0]
	}
	return node
}

// commonTail returns how many last statements two blocks with one ending share, or none when their tests differ.
func commonTail(a, b *block) int {
	if !csyntax.Equal(a.test, b.test) && !areMirrored(a.test, b.test) {
		return none
	}
	n, length := 0, 0
	for ; n < len(a.code) && n < len(b.code); n++ {
		x, y := a.code[len(a.code)-1-n], b.code[len(b.code)-1-n]
		if x.Kind != y.Kind || !csyntax.Equal(x.X, y.X) {
			break
		}
		length += statementTokens(x)
	}
	// A short return reads best where it is, unless sharing it can give if (a || b) return 0;.
	isShortExit := len(a.next) == 0 && length < minSharedExit
	isAllOfBoth := n == len(a.code) && n == len(b.code)
	mayJoinTests := isAllOfBoth && a.followsBranch() && b.followsBranch()
	if isShortExit && !mayJoinTests {
		return 0
	}
	return n
}

// areMirrored reports whether two tests are a < b and b > a, or the like.
func areMirrored(a, b *csyntax.Expr) bool {
	if a == nil || a.Kind != csyntax.Binary || !isBinary(b, tidy.Mirrored(a.Op)) {
		return false
	}
	return csyntax.Equal(a.X, b.Y) && csyntax.Equal(a.Y, b.X)
}

func (b *block) followsBranch() bool { return len(b.Preds) > 0 && b.Preds[0].Kind == ssa.If }
