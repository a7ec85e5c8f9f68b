// Package script understands one JavaScript or HTML file: its source map, the modules that a
// bundler put in it, its functions and their names, and what its expressions stand for.
package script

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"

	"rea/internal/base/fault"
	"rea/internal/base/memory"
	"rea/internal/lang/js/sourcemap"
	"rea/internal/lang/js/syntax"
)

// A Script is a loaded file. Once its Linker is set it is only read, so it is safe for concurrent use.
type Script struct {
	Path string
	*Text
	// Trees has one tree, or one for each script in a page. What fails to parse is in Failures instead.
	Trees    []*syntax.Tree
	Failures []Failure
	Tags     []Tag

	Map *sourcemap.Map
	// MapPath is relative to the script, or "" for an inline map.
	MapPath string
	// MapProblem says why a map that the script names is not used.
	MapProblem string

	// Root stands for the file, and Modules for what a bundler put in it, by position.
	Root    *Module
	Modules []*Module
	// Functions are by Entry, so the top level is first.
	Functions []*Function
	// Linker, if set, leads imports to other files.
	Linker Linker

	roles      map[syntax.Binding]role
	byID       map[string]*Module
	members    map[member]syntax.Node
	exportedAs map[syntax.Binding]string
	added      map[syntax.Node][]string         // the names assigned to an object literal
	addons     map[syntax.Binding][]syntax.Node // the requires of add-ons that a variable is given
	byNode     map[syntax.Node]*Function
}

// A Linker finds modules outside a script. It returns nil for what it does not have.
type Linker interface {
	File(from *Script, specifier string) *Module
	// Chunked finds a module by its bundler's ID, in another chunk of the same build.
	Chunked(from *Script, id string) *Module
	// Has reports whether a specifier names a file of any kind.
	Has(from *Script, specifier string) bool
}

// A Failure is a stretch of the file that does not parse.
type Failure struct {
	syntax.Range
	*syntax.Error
}

// Recognise reports whether a file is a script or a page.
func Recognise(name string, data []byte) bool {
	head := data[:min(len(data), 128)]
	if order, _ := utf16Order(head); order == nil && bytes.IndexByte(head, 0) >= 0 {
		return false
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".js", ".mjs", ".cjs", ".jsbundle", ".html", ".htm":
		return true
	case ".ts", ".mts", ".cts":
		return false
	}
	line, _, _ := bytes.Cut(head, []byte("\n"))
	return bytes.HasPrefix(line, []byte("#!")) && bytes.Contains(line, []byte("node")) || bytes.HasPrefix(line, []byte("var __BUNDLE_START_TIME__"))
}

// Load reads a file. Beside, which may be nil, reads another by a relative path. The only error is that of ctx.
func Load(ctx context.Context, name string, data []byte, beside func(relative string) ([]byte, error)) (*Script, error) {
	s := &Script{
		Path: name, Text: Decode(data), roles: map[syntax.Binding]role{}, byID: map[string]*Module{},
		members: map[member]syntax.Node{}, added: map[syntax.Node][]string{}, addons: map[syntax.Binding][]syntax.Node{},
		exportedAs: map[syntax.Binding]string{}, byNode: map[syntax.Node]*Function{},
	}
	whole := syntax.Range{End: len(s.Source)}
	s.Root = &Module{Script: s, Name: s.FileName(), Range: whole}
	parts := []syntax.Range{whole}
	if IsHTML(name) {
		parts, s.Tags = scanHTML(s.Source)
	} else if err := s.loadMap(beside); err != nil {
		return nil, err
	}
	for _, part := range parts {
		tree, err := syntax.Parse(ctx, s.Source, part, syntax.Any)
		if failure, ok := errors.AsType[*syntax.Error](err); ok {
			s.Failures = append(s.Failures, Failure{part, failure})
		} else if err != nil {
			return nil, err
		} else {
			s.Trees = append(s.Trees, tree)
		}
	}
	for _, step := range []func(){s.split, s.gatherMembers, s.listFunctions} {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		step()
	}
	return s, nil
}

// FileName is the last element of the path.
func (s *Script) FileName() string { return s.Path[strings.LastIndexAny(s.Path, `/\`)+1:] }

// loadMap fails only when the script on disk is no longer this one, or memory is short. Any other fault is the MapProblem.
func (s *Script) loadMap(beside func(string) ([]byte, error)) error {
	location := mapComment(s.Source)
	data, relative, err := readMap(location, beside)
	if location == "" || err != nil && !strings.HasPrefix(location, "data:") {
		// Builds often drop the comment, or point it at a server, and still ship the map.
		if sibling, name, missing := readMap(url.PathEscape(s.FileName())+".map", beside); missing == nil || fatal(missing) {
			data, relative, err = sibling, name, missing
		} else if location == "" {
			return nil
		}
	}
	if fatal(err) {
		return err
	}
	if err == nil {
		s.Map, err = sourcemap.Parse(data)
	}
	if err == nil && !s.fits(s.Map) {
		s.Map, err = nil, errors.New("its positions do not fit the script, so it is of another build")
	}
	if s.MapPath = relative; err != nil {
		s.MapProblem = fmt.Sprintf("The source map of %s is not used: %.200v.", s.FileName(), err)
	}
	return nil
}

// fatal reports whether a failure to read a map says nothing about the map.
func fatal(err error) bool {
	return memory.Exceeded(err) || err != nil && fault.From(err).Code == fault.ArtifactChanged
}

// fits reports whether a map's names lead to the starts of tokens, since a stale map would mislead.
func (s *Script) fits(m *sourcemap.Map) bool {
	samples, misses := m.Named(200), 0
	for _, place := range samples {
		if at := s.Offset(place); at < 0 || at > 0 && syntax.IsIdentifier("_"+s.Source[at-1:at+1]) {
			misses++
		}
	}
	return misses <= len(samples)/10
}

// mapComment returns the location that the comment at the end of a script gives.
func mapComment(source string) string {
	source = strings.TrimSpace(source)
	for range 3 {
		start := strings.LastIndexByte(source, '\n') + 1
		line := source[start:]
		if i := strings.LastIndex(line, " sourceMappingURL="); i >= 3 && (line[i-1] == '#' || line[i-1] == '@') {
			location := strings.TrimSpace(strings.TrimSuffix(line[i+len(" sourceMappingURL="):], "*/"))
			if !strings.ContainsAny(location, "\"'` ") {
				return location
			}
		}
		source = strings.TrimSpace(source[:start])
	}
	return ""
}

func readMap(location string, beside func(string) ([]byte, error)) (data []byte, relative string, err error) {
	if header, payload, ok := strings.Cut(location, ","); ok && strings.HasPrefix(header, "data:") {
		if strings.HasSuffix(header, ";base64") {
			data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "="))
			return data, "", err
		}
		payload, err = url.PathUnescape(payload)
		return []byte(payload), "", err
	}
	// The script chooses this path, so it may name only a map, and only by a relative path.
	address, err := url.Parse(location)
	if err != nil || beside == nil || address.Scheme != "" || address.Host != "" || path.IsAbs(address.Path) ||
		path.Ext(address.Path) != ".map" && path.Ext(address.Path) != ".json" {
		return nil, "", fmt.Errorf("%q is not a map beside it", location)
	}
	data, err = beside(address.Path)
	if fatal(err) {
		return nil, "", err
	}
	if err != nil {
		return nil, "", fmt.Errorf("%q cannot be read, or is outside the script's folder or package", location)
	}
	return data, address.Path, nil
}

// Position spells an offset as line:column, both from 1.
func (s *Script) Position(offset int) string {
	place := s.Place(offset)
	return fmt.Sprintf("%d:%d", place.Line+1, place.Column+1)
}

// Location spells an offset as path:line:column.
func (s *Script) Location(offset int) string { return s.Path + ":" + s.Position(offset) }

func (s *Script) origin(offset int) (sourcemap.Origin, bool) {
	if s.Map == nil {
		return sourcemap.Origin{}, false
	}
	return s.Map.Lookup(s.Place(offset))
}

// Original returns the place in the original source as path:line:column, or "".
func (s *Script) Original(offset int) string {
	origin, ok := s.origin(offset)
	if !ok {
		return ""
	}
	return fmt.Sprintf("%s:%d:%d", s.Map.Sources[origin.Source].Path, origin.Line+1, origin.Column+1)
}

// SourceAt returns the path of the original source of an offset, or "".
func (s *Script) SourceAt(offset int) string {
	if origin, ok := s.origin(offset); ok {
		return s.Map.Sources[origin.Source].Path
	}
	return ""
}

// Describe says where and why parsing failed.
func (s *Script) Describe(f Failure) string {
	return fmt.Sprintf("%s:%s does not parse, and is searched as text: %s.", s.FileName(), s.Position(f.Offset), f.Message)
}
