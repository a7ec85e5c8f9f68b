package code

import (
	"strconv"
	"testing"
)

func TestTheRowsOfACallGraphFollowItsDepths(t *testing.T) {
	const depths = 12
	g := callGraph{Graph: map[string][]*graphNode{}}
	for depth := range depths {
		g.Graph[strconv.Itoa(depth)] = []*graphNode{{}}
	}
	rows := g.rows()
	for depth := range depths {
		if rows[depth].Level != strconv.Itoa(depth) {
			t.Errorf("row %d is of level %s", depth, rows[depth].Level)
		}
	}
}
