package tool

import (
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// pieceOverhead is the room for a piece's own members, apart from its path.
const pieceOverhead = 72

// A Piece is a run of a list's items, of an object's members, or of a text.
type Piece struct {
	Path    string                    `json:"path"` // a JSON Pointer into the record
	Offset  int                       `json:"offset"`
	Total   int                       `json:"total"` // items, members or UTF-16 code units
	Items   []jsontext.Value          `json:"items,omitzero"`
	Members map[string]jsontext.Value `json:"members,omitzero"`
	Text    string                    `json:"text,omitzero"`
}

// A cutter fills one page with pieces.
type cutter struct {
	*tree
	pageRoom, room int
	pieces         []Piece
}

// cut returns the pieces that fit in room bytes from a position on, and the position after them, or nil at the end.
// It always takes something, so that the pages come to an end.
func (t *tree) cut(path string, offset, room int) ([]Piece, *place, error) {
	trail, err := t.descend(path)
	if err != nil {
		return nil, nil, err
	}
	trail[len(trail)-1].offset = offset
	c := &cutter{tree: t, pageRoom: room, room: room}
	for len(trail) > 0 {
		at := &trail[len(trail)-1]
		t.expand(at.node, at.path)
		var finished bool
		if at.node.isText() {
			finished, err = c.takeText(at)
		} else {
			finished = c.takeChildren(at)
		}
		switch {
		case err != nil:
			return nil, nil, err
		case finished:
			trail = trail[:len(trail)-1]
		case at.node.isText() || !c.splits(at.node.children[at.offset]):
			return c.pieces, at, nil
		default:
			if at.node.isList() && at.offset == 0 {
				// A list whose items are all split would have no piece to say that it is one.
				c.pieces = append(c.pieces, Piece{Path: at.path, Total: len(at.node.children), Items: []jsontext.Value{}})
				c.room -= pieceOverhead + len(at.path)
			}
			child := place{node: at.node.children[at.offset], path: at.node.childPath(at.path, at.offset)}
			at.offset++
			trail = append(trail, child)
		}
	}
	return c.pieces, nil, nil
}

// splits reports whether a child that does not fit should start on this page. One that the next page can hold is kept whole.
func (c *cutter) splits(child *node) bool {
	return child.divisible() && (len(c.pieces) == 0 || child.size() > c.pageRoom/2)
}

// takeChildren takes whole children while they fit, and reports whether none is left.
func (c *cutter) takeChildren(at *place) bool {
	children, start := at.node.children, at.offset
	room := c.room - pieceOverhead - len(at.path)
	for at.offset < len(children) {
		child := children[at.offset]
		mustTake := len(c.pieces) == 0 && at.offset == start && !child.divisible()
		if child.size() > room && !mustTake {
			break
		}
		room -= child.size()
		at.offset++
	}
	if at.offset > start {
		c.pieces, c.room = append(c.pieces, runOf(at, start)), room
	}
	return at.offset >= len(children)
}

// runOf returns the children of a place from start up to its offset.
func runOf(at *place, start int) Piece {
	piece := Piece{Path: at.path, Offset: start, Total: len(at.node.children)}
	if !at.node.isList() {
		piece.Members = map[string]jsontext.Value{}
	}
	for _, child := range at.node.children[start:at.offset] {
		if at.node.isList() {
			piece.Items = append(piece.Items, child.raw)
		} else {
			piece.Members[child.name] = child.raw
		}
	}
	return piece
}

// takeText takes whole lines while they fit, or part of a line that no page could hold. It reports whether none is left.
func (c *cutter) takeText(at *place) (bool, error) {
	start, ok := at.node.text.seek(at.offset)
	if !ok {
		return false, insidePair(at.offset)
	}
	rest := at.node.text.value[start:]
	room := c.room - pieceOverhead - len(at.path)
	length, cost := 0, 0
	for i, r := range rest {
		mustTake := i == 0 && len(c.pieces) == 0
		if cost+encodedSize(r) > room && !mustTake {
			break
		}
		length, cost = i+utf8.RuneLen(r), cost+encodedSize(r)
	}
	taken := rest[:length]
	if lines := strings.LastIndexByte(taken, '\n') + 1; length < len(rest) && lines > length/2 {
		taken = taken[:lines]
	}
	if taken != "" {
		c.pieces = append(c.pieces, Piece{Path: at.path, Offset: at.offset, Total: at.node.text.units, Text: taken})
		c.room = room - cost
		at.offset += TextUnits(taken)
	}
	return len(taken) == len(rest), nil
}

// encodedSize is the length of a character in a JSON string.
func encodedSize(r rune) int {
	switch {
	case strings.ContainsRune("\"\\\b\f\n\r\t", r):
		return len(`\n`)
	case r < ' ':
		return len(`\u0000`)
	}
	return utf8.RuneLen(r)
}
