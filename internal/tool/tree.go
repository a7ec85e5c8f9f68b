package tool

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/base/memory"
	"rea/internal/evidence"
)

const (
	resultMember = "normalized_result"
	// smallMember is the size up to which a member comes before the long ones. Such members are the counts and names that sum a result up.
	smallMember = 400
)

// A node is a JSON value in a record, whose children are found when it is first paged.
type node struct {
	name string // of a member
	raw  jsontext.Value

	mu       sync.Mutex
	expanded bool
	children []*node // a list's in order, and an object's in the order of reading
	text     text
}

// A tree is what the pages of one record cover.
type tree struct {
	record *evidence.Record
	root   *node
	// favoured are the paths of the tool's parts, the most useful first.
	favoured []string
	// retained says that the record is as a ledger gave it.
	retained bool

	mu sync.Mutex
	// selections hold the last that views made of each part.
	selections map[*Part]*selection
}

// newTree covers a record's result, and what else the envelope of a page does not repeat.
func newTree(record *evidence.Record, parts []Part) (*tree, error) {
	t := &tree{record: record, root: &node{raw: jsontext.Value("{}"), expanded: true}, selections: map[*Part]*selection{}}
	for _, part := range parts {
		t.favoured = append(t.favoured, "/"+resultMember+"/"+strings.ReplaceAll(part.Path, ".", "/"))
	}
	members := []*node{{name: resultMember, raw: record.Result}}
	for _, other := range []struct {
		name   string
		value  any
		wanted bool
	}{
		{"limitations", record.Limitations, len(leadingLimitations(record)) < len(record.Limitations)},
		{"relationship_coverage", record.Coverage, record.Coverage != nil},
		{"locations", record.Locations, len(record.Locations) > 0},
		{"evidence_links", record.Links, len(record.Links) > 0},
	} {
		if !other.wanted {
			continue
		}
		raw, err := evidence.Canonical(other.value)
		if err != nil {
			return nil, err
		}
		members = append(members, &node{name: other.name, raw: raw})
	}
	t.root.children = members
	return t, nil
}

func (n *node) isText() bool { return n.raw.Kind() == '"' }

func (n *node) isList() bool { return n.raw.Kind() == '[' }

// divisible reports whether n can be spread over pages.
func (n *node) divisible() bool {
	return (n.isText() || n.isList() || n.raw.Kind() == '{') && len(n.raw) > len("{}")
}

// size is what n takes in its parent.
func (n *node) size() int {
	if n.name == "" {
		return len(n.raw) + len(`"":,`)
	}
	return len(n.raw) + len(quoted(n.name)) + len(":,")
}

// expand reads the children or the text of the node at path. A record's JSON was checked when it was sealed.
func (t *tree) expand(n *node, path string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.expanded {
		return
	}
	d := jsontext.NewDecoder(bytes.NewBuffer(n.raw))
	first, _ := d.ReadToken()
	n.children = nil // an earlier try may have run out of memory
	if n.isText() {
		n.text = newText(first.String())
	}
	for kind := d.PeekKind(); kind != ']' && kind != '}' && kind != 0; kind = d.PeekKind() {
		child := &node{}
		if !n.isList() {
			name, _ := d.ReadToken()
			child.name = name.String()
		}
		value, _ := d.ReadValue()
		end := int(d.InputOffset())
		child.raw = n.raw[end-len(value) : end]
		n.children = append(memory.Grow("paging a record", n.children, 1), child)
	}
	if !n.isList() {
		t.order(n, path)
	}
	n.expanded = true
}

// order puts an object's small members first, then the tool's parts, and then the rest from the shortest.
func (t *tree) order(object *node, path string) {
	rank := func(member *node) (favour, size int) {
		if len(member.raw) <= smallMember {
			return -1, 0
		}
		prefix := path + "/" + member.name + "/"
		favour = slices.IndexFunc(t.favoured, func(part string) bool { return strings.HasPrefix(part+"/", prefix) })
		if favour < 0 {
			favour = len(t.favoured)
		}
		return favour, len(member.raw)
	}
	slices.SortStableFunc(object.children, func(a, b *node) int {
		favourA, sizeA := rank(a)
		favourB, sizeB := rank(b)
		return cmp.Or(cmp.Compare(favourA, favourB), cmp.Compare(sizeA, sizeB))
	})
}

// childPath returns the JSON Pointer of child i of the node at path.
func (n *node) childPath(path string, i int) string {
	if n.isList() {
		return path + "/" + strconv.Itoa(i)
	}
	return string(jsontext.Pointer(path).AppendToken(n.children[i].name))
}

// index returns the position of a member, or the number that names an item of a list; or -1.
func (n *node) index(token string) int {
	if !n.isList() {
		return slices.IndexFunc(n.children, func(child *node) bool { return child.name == token })
	}
	if number, err := strconv.Atoi(token); err == nil {
		return number
	}
	return -1
}

// member follows dotted member names from the result, and returns nil when they lead nowhere.
func (t *tree) member(dotted string) (n *node, path string) {
	n, path = t.root.children[0], "/"+resultMember
	if dotted == "" {
		return n, path
	}
	for name := range strings.SplitSeq(dotted, ".") {
		if n.raw.Kind() != '{' {
			return nil, ""
		}
		t.expand(n, path)
		i := n.index(name)
		if i < 0 {
			return nil, ""
		}
		n, path = n.children[i], n.childPath(path, i)
	}
	return n, path
}

// A place is a node, and a position among its children or in its text.
type place struct {
	node   *node
	path   string
	offset int
}

// descend returns the places from the root to the node at path. Each but the last is at the child after the one entered.
func (t *tree) descend(path string) ([]place, error) {
	unknown := fault.Argument("view", "the record has no list, object or text at %.200q", path).
		Try("Give a path from contents or pieces, such as /%s, or leave it out.", resultMember)
	if !jsontext.Pointer(path).IsValid() {
		return nil, unknown
	}
	trail := []place{{node: t.root}}
	for token := range jsontext.Pointer(path).Tokens() {
		at := &trail[len(trail)-1]
		t.expand(at.node, at.path)
		i := at.node.index(token)
		if i < 0 || i >= len(at.node.children) || !at.node.children[i].divisible() {
			return nil, unknown
		}
		at.offset = i + 1
		trail = append(trail, place{node: at.node.children[i], path: at.node.childPath(at.path, i)})
	}
	return trail, nil
}
