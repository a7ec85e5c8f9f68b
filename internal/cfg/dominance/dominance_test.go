package dominance

import (
	"slices"
	"testing"
)

// graph has a diamond from 0 to 3, a loop of 3 and 4, and a block 5 that nothing reaches.
var graph = [][]int{{1, 2}, {3}, {3}, {4}, {3}, {4}}

func order(direction Direction) []int {
	return ReversePostorder(nil, 0, direction, func(b int) []int { return graph[b] }, make(Marks[int], len(graph)).Visit)
}

func TestTheSuccessorWalkedLastComesFirst(t *testing.T) {
	for direction, want := range map[Direction][]int{Forward: {0, 2, 1, 3, 4}, Backward: {0, 1, 2, 3, 4}} {
		if got := order(direction); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestDominatorsIgnoreUnreachableBlocks(t *testing.T) {
	preds, blocks := [][]int{{}, {0}, {0}, {1, 2, 4}, {3, 5}, {}}, order(Backward)
	got := Immediate(blocks, func(b int) int { return slices.Index(blocks, b) }, func(b int) []int { return preds[b] })
	if want := []int{0, 0, 0, 0, 3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
