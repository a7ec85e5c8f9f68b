// Package sourcemap reads source maps, plain or indexed.
package sourcemap

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/memory"
	"rea/internal/base/savedtext"
)

const maxSectionDepth = 8

// A Map leads from places in a generated file to places in its sources.
type Map struct {
	Sources  []Source
	names    []string
	segments []segment // by generated place
}

// A Source is an input of the bundler.
type Source struct {
	// Path is relative, clean and has no scheme, whatever the map calls it.
	Path    string
	Content *string
}

// A Place is a line and a column in UTF-16 code units, both from 0.
type Place struct {
	Line   int32 `json:"line"`
	Column int32 `json:"column"`
}

func (p Place) compare(q Place) int {
	return cmp.Or(cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// An Origin is where generated code came from.
type Origin struct {
	Source int // an index into Sources
	Place
	// Name is the identifier that stood there, if a mapping starts at the very place asked for.
	Name string
}

type segment struct {
	generated, original Place
	source, name        int32 // -1 for none
}

type document struct {
	Version  int       `json:"version"`
	Root     string    `json:"sourceRoot"`
	Sources  []string  `json:"sources"`
	Contents []*string `json:"sourcesContent"`
	Names    []string  `json:"names"`
	Mappings string    `json:"mappings"`
	Sections []struct {
		Offset Place    `json:"offset"`
		Map    document `json:"map"`
	} `json:"sections"`
}

// Parse reads a map.
func Parse(data []byte) (*Map, error) {
	data = savedtext.UTF8(data)
	// Servers may put a line in front, so that the map cannot be run as a script.
	if bytes.HasPrefix(data, []byte(")]}")) {
		_, data, _ = bytes.Cut(data, []byte("\n"))
	}
	var d document
	if err := json.Unmarshal(data, &d, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)); err != nil {
		return nil, fmt.Errorf("it is not a source map: %w", err)
	}
	m := &Map{}
	if err := m.add(&d, Place{}, 0); err != nil {
		return nil, err
	}
	slices.SortStableFunc(m.segments, func(a, b segment) int { return a.generated.compare(b.generated) })
	return m, nil
}

func (m *Map) add(d *document, offset Place, depth int) error {
	switch {
	case d.Version != 3:
		return fmt.Errorf("its version is %d, not 3", d.Version)
	case depth > maxSectionDepth:
		return errors.New("its sections are nested too deeply")
	}
	for i := range d.Sections {
		section := &d.Sections[i]
		at := Place{offset.Line + section.Offset.Line, section.Offset.Column}
		if section.Offset.Line == 0 {
			at.Column += offset.Column
		}
		if err := m.add(&section.Map, at, depth+1); err != nil {
			return err
		}
	}
	if err := m.decode(d, offset); err != nil {
		return err
	}
	for i, name := range d.Sources {
		if d.Root != "" && !strings.Contains(name, "://") {
			name = d.Root + "/" + name
		}
		source := Source{Path: cmp.Or(CleanPath(name), fmt.Sprint("source-", len(m.Sources)))}
		if i < len(d.Contents) {
			source.Content = d.Contents[i]
		}
		m.Sources = append(m.Sources, source)
	}
	m.names = append(m.names, d.Names...)
	return nil
}

// CleanPath makes a path of a bundler's name for an input, such as webpack://app/./src/a.js?1f.
func CleanPath(name string) string {
	name, _, _ = strings.Cut(strings.ReplaceAll(name, `\`, "/"), "?")
	if scheme, rest, ok := strings.Cut(name, "://"); ok {
		if name = rest; scheme == "webpack" {
			// What follows the scheme is the name of the build.
			if _, inner, scoped := strings.Cut(rest, "/./"); scoped {
				name = inner
			} else if _, inner, ok := strings.Cut(rest, "/"); ok {
				name = inner
			}
		}
	}
	return path.Clean("/" + strings.ReplaceAll(name, "\x00", ""))[1:]
}

func (m *Map) decode(d *document, offset Place) error {
	state := [5]int32{offset.Column}
	line, text := offset.Line, d.Mappings
	m.segments = memory.Grow("reading a source map", m.segments, len(text)/5)
	for at := 0; at < len(text); {
		if text[at] == ';' {
			line, state[0] = line+1, 0
		}
		fields := 0
		for ; at < len(text) && text[at] != ',' && text[at] != ';'; fields++ {
			delta, size := vlq(text[at:])
			if size == 0 || fields == len(state) {
				return fmt.Errorf("its mappings are malformed at character %d", at)
			}
			state[fields], at = state[fields]+delta, at+size
		}
		if fields == 0 {
			at++
			continue
		}
		s := segment{Place{line, state[0]}, Place{state[2], state[3]}, -1, -1}
		if fields >= 4 && state[1] >= 0 && int(state[1]) < len(d.Sources) {
			s.source = state[1] + int32(len(m.Sources))
		}
		if fields == 5 && state[4] >= 0 && int(state[4]) < len(d.Names) {
			s.name = state[4] + int32(len(m.names))
		}
		m.segments = append(m.segments, s)
	}
	return nil
}

// vlq reads one number, or gives a size of 0.
func vlq(text string) (value int32, size int) {
	var bits int64
	for size < min(len(text), 7) {
		digit := strings.IndexByte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", text[size])
		if digit < 0 {
			break
		}
		bits |= int64(digit&31) << (5 * size)
		if size++; digit < 32 {
			return int32(bits>>1) * int32(1-2*(bits&1)), size
		}
	}
	return 0, 0
}

// Lookup returns the origin of a generated place. A nil Map knows none.
func (m *Map) Lookup(at Place) (Origin, bool) {
	if m == nil {
		return Origin{}, false
	}
	i := sort.Search(len(m.segments), func(i int) bool { return m.segments[i].generated.compare(at) > 0 }) - 1
	if i < 0 || m.segments[i].generated.Line != at.Line || m.segments[i].source < 0 {
		return Origin{}, false
	}
	s := m.segments[i]
	origin := Origin{Source: int(s.source), Place: s.original}
	if s.name >= 0 && s.generated == at {
		origin.Name = m.names[s.name]
	}
	return origin, true
}

// Named returns at most limit generated places that have a name, from all over the map.
func (m *Map) Named(limit int) (places []Place) {
	for i := 0; i < len(m.segments); i++ {
		if m.segments[i].name >= 0 {
			places, i = append(places, m.segments[i].generated), i+len(m.segments)/limit
		}
	}
	return places
}
