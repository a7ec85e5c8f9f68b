package capture

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

const (
	maxShapeDepth   = 8
	maxShapeMembers = 48
)

// A shape is the union of the JSON values seen at one place.
type shape struct {
	scalars  []string
	objects  int
	members  map[string]*shape
	seen     int // as a member
	array    bool
	elements *shape
}

// Shape describes JSON documents without their values, as in {id: number, tags?: [string]}.
// It ignores what is not a JSON object or array, and returns "" if that leaves nothing.
func Shape(documents ...[]byte) string {
	var s shape
	for _, document := range documents {
		value, lenient := jsontext.Value(document), []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}
		if (value.Kind() == '{' || value.Kind() == '[') && value.IsValid(lenient...) {
			s.add(jsontext.NewDecoder(bytes.NewBuffer(document), lenient...))
		}
	}
	return s.String()
}

// add reads one value from a decoder of valid JSON.
func (s *shape) add(d *jsontext.Decoder) {
	s.seen++
	kind := d.PeekKind()
	if kind != '{' && kind != '[' || d.StackDepth() >= maxShapeDepth {
		_ = d.SkipValue()
		s.scalars = include(s.scalars, kindName(kind))
		return
	}
	_, _ = d.ReadToken()
	if kind == '[' {
		for s.array = true; d.PeekKind() != ']'; s.elements.add(d) {
			if s.elements == nil {
				s.elements = &shape{}
			}
		}
	} else {
		for s.objects++; d.PeekKind() == '"'; {
			name, _ := d.ReadToken()
			s.member(name.String()).add(d)
		}
	}
	_, _ = d.ReadToken()
}

// member folds names that are themselves data, such as IDs, into one.
func (s *shape) member(name string) *shape {
	if s.members == nil {
		s.members = map[string]*shape{}
	}
	if s.members[name] == nil && (len(s.members) >= maxShapeMembers || segmentKind(name) != "") {
		name = "*"
	}
	if s.members[name] == nil {
		s.members[name] = &shape{}
	}
	return s.members[name]
}

func kindName(kind jsontext.Kind) string {
	switch kind {
	case '"':
		return "string"
	case '0':
		return "number"
	case 't', 'f':
		return "boolean"
	case '{':
		return "object"
	case '[':
		return "array"
	}
	return "null"
}

func (s *shape) String() string {
	if s == nil {
		return ""
	}
	var options []string
	if s.objects > 0 {
		var members []string
		for _, name := range slices.Sorted(maps.Keys(s.members)) {
			member := s.members[name]
			if member.seen < s.objects {
				name += "?"
			}
			members = append(members, name+": "+member.String())
		}
		options = append(options, "{"+strings.Join(members, ", ")+"}")
	}
	if s.array {
		options = append(options, "["+s.elements.String()+"]")
	}
	return strings.Join(append(options, s.scalars...), " | ")
}
