package decomp

import (
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/ssa"
	"rea/internal/native/tidy"
)

// An ending is where a block goes, and how large its test is.
type ending struct{ yes, no, test int }

// maxTailRounds bounds how far back from a join copies are followed.
const maxTailRounds = 8

// shareTails undoes the compiler's copying of code: blocks that end with the same
// statements and go to the same places get one copy of that ending. It returns
// the new blocks, or nil when there is nothing to share.
func shareTails(plain []*block) []*block {
	blocks := make([]*block, len(plain))
	for i, b := range plain {
		own := *b
		blocks[i] = &own
	}
	shared := false
	for range maxTailRounds {
		groups := map[ending][]int{}
		changed := false
		for i := len(blocks) - 1; i >= 0; i-- {
			key, ok := endingOf(blocks, blocks[i])
			if !ok {
				continue
			}
			best, length := -1, -1
			for _, j := range groups[key] {
				if n := commonTail(blocks[i], blocks[j]); n > length {
					best, length = j, n
				}
			}
			if best < 0 || length == 0 && blocks[i].test == nil {
				if len(groups[key]) < 32 {
					groups[key] = append(groups[key], i)
				}
				continue
			}
			tail := best
			if twin := blocks[best]; length < len(twin.code) || best == 0 {
				end := *twin
				end.code, tail = twin.code[len(twin.code)-length:], len(blocks)
				blocks = append(blocks, &end)
				twin.cut(length, tail)
				groups[key][slices.Index(groups[key], best)] = tail
			}
			blocks[i].cut(length, tail)
			changed, shared = true, true
		}
		if !changed {
			break
		}
	}
	if !shared {
		return nil
	}
	return blocks
}

// cut replaces b's test and last statements with a jump.
func (b *block) cut(statements, to int) {
	b.code, b.test, b.next = b.code[:len(b.code)-statements], nil, []int{to}
}

func endingOf(blocks []*block, b *block) (ending, bool) {
	if b.test != nil && b.Kind == ssa.Switch || b.test == nil && len(b.code) == 0 {
		return ending{}, false
	}
	targets := [2]int{-1, -1}
	for i, next := range b.next {
		for hops := 0; hops < 8 && len(blocks[next].code) == 0 && len(blocks[next].next) == 1 && blocks[next].test == nil; hops++ {
			next = blocks[next].next[0]
		}
		targets[i] = next
	}
	// One copy may test the opposite and branch the other way.
	if b.test != nil && targets[0] > targets[1] {
		b.test, b.next = tidy.Truth(tidy.Not(b.test)), []int{targets[1], targets[0]}
		targets[0], targets[1] = targets[1], targets[0]
	}
	return ending{targets[0], targets[1], size(b.test)}, true
}

// commonTail returns how many last statements two blocks with one ending share, or -1 when their tests differ.
func commonTail(a, b *block) int {
	mirrored := a.test != nil && a.test.Kind == csyntax.Binary && b.test.Kind == csyntax.Binary && tidy.Mirrored(a.test.Op) == b.test.Op &&
		csyntax.Equal(a.test.X, b.test.Y) && csyntax.Equal(a.test.Y, b.test.X)
	if !mirrored && !csyntax.Equal(a.test, b.test) {
		return -1
	}
	n, tokens := 0, 0
	for ; n < len(a.code) && n < len(b.code); n++ {
		x, y := a.code[len(a.code)-1-n], b.code[len(b.code)-1-n]
		if x.Kind != y.Kind || !csyntax.Equal(x.X, y.X) {
			break
		}
		tokens += 2 + size(x.X)
	}
	// A short return reads best where it is, unless it is all that either block does.
	if len(a.next) == 0 && tokens < 12 && (n < len(a.code) || n < len(b.code) || !areNeighbours(a, b)) {
		return 0
	}
	return n
}

// areNeighbours reports whether two blocks hang from tests that may join in || or be one loop's.
func areNeighbours(a, b *block) bool {
	return len(a.Preds) > 0 && len(b.Preds) > 0 && a.Preds[0].Kind == ssa.If && b.Preds[0].Kind == ssa.If
}
