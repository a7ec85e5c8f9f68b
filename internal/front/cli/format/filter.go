package format

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rea/internal/base/fault"
	"rea/internal/base/term"
)

// A Filter keeps some paths of a value. The nil filter keeps all of it.
type Filter [][]step

// A step is a member's name, or a slice of a list.
type step struct {
	name       string
	start, end int
}

// ParseFilter reads dotted paths with commas between them, such as rows[0,2].name,total.
// A slice's end is exclusive, and a name applies to each element of a list.
func ParseFilter(text string) (Filter, error) {
	if text == "" {
		return nil, nil
	}
	token := regexp.MustCompile(`^\s*(?:([^\s.,\[\]]+)|\[(\d{1,9})(,\d{0,9})?\])\s*([.,]?)`)
	f := Filter{nil}
	for rest := text; rest != ""; {
		m := token.FindStringSubmatch(rest)
		if m == nil || m[0] == rest && m[4] != "" {
			return nil, fault.Argument("filter-output", "cannot read the filter at %q", rest).Try("Write dotted paths with commas between them, such as normalized_result[0,5].value,evidence_id.")
		}
		s := step{name: m[1]}
		s.start, _ = strconv.Atoi(m[2]) // the pattern admits only digits
		if s.end = s.start + 1; m[3] == "," {
			s.end = math.MaxInt
		} else if m[3] != "" {
			s.end, _ = strconv.Atoi(m[3][1:])
		}
		if f[len(f)-1], rest = append(f[len(f)-1], s), rest[len(m[0]):]; m[4] == "," {
			f = append(f, nil)
		}
	}
	return f, nil
}

// Apply returns what f keeps of root, in root's own shape and order. A path
// that leads nowhere is an error, since it is most likely a slip.
func (f Filter) Apply(root term.Node) (term.Node, error) {
	if f == nil {
		return root, nil
	}
	for _, path := range f {
		if names, found := reaches(root, path); !found {
			var spelled []string
			for _, s := range path {
				if s.name != "" {
					spelled = append(spelled, s.name)
				}
			}
			return root, fault.Argument("filter-output", "the reply has no %s", strings.Join(spelled, ".")).Try("Where that path ends, the reply has: %.400s.", strings.Join(names, ", "))
		}
	}
	return f.keep(root), nil
}

// reaches reports whether path fits n, and otherwise the names where it stopped. Null and empty lists fit any path.
func reaches(n term.Node, path []step) (names []string, found bool) {
	if len(path) == 0 || n.Kind == 'n' || n.Kind == '[' && len(n.Children) == 0 {
		return nil, true
	}
	if n.Kind == '[' && path[0].name == "" {
		path = path[1:]
	}
	for _, child := range n.Children {
		if n.Kind == '{' && child.Name == path[0].name {
			return reaches(child, path[1:])
		} else if n.Kind == '{' {
			names = append(names, child.Name)
		} else if names, found = reaches(child, path); found {
			return nil, true
		}
	}
	return names, false
}

func (f Filter) keep(n term.Node) term.Node {
	if slices.ContainsFunc(f, func(path []step) bool { return len(path) == 0 }) {
		return n
	}
	children := n.Children
	n.Children = nil
	for i, child := range children {
		var inner Filter
		for _, path := range f {
			switch s := path[0]; {
			case n.Kind == '[' && s.name != "":
				inner = append(inner, path)
			case n.Kind == '[' && s.start <= i && i < s.end, n.Kind == '{' && s.name == child.Name:
				inner = append(inner, path[1:])
			}
		}
		if inner != nil {
			n.Children = append(n.Children, inner.keep(child))
		}
	}
	return n
}
