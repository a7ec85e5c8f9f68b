// Package nibs reads the compiled interfaces of an Apple app as a graph, and follows a control from there into code.
package nibs

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"rea/internal/base/fault"
	"rea/internal/evidence"
	"rea/internal/format/apple/nib"
	"rea/internal/format/artifact"
	"rea/internal/format/artifact/container"
	"rea/internal/lang/appgraph"
)

// A Document is one nib.
type Document struct {
	Path    string `json:"relative_path"`
	SHA256  string `json:"sha256"`
	Objects int    `json:"object_count"`
	Problem string `json:"problem,omitzero"`

	elements    map[int]nib.Element
	connections []nib.Connection
}

func decodeDocument(name string, it *artifact.Item) Document {
	d := Document{
		Path: name, SHA256: evidence.SHA256(it.Data), elements: map[int]nib.Element{-1: {Object: -1, Class: "FirstResponder"}},
	}
	a, err := nib.Parse(it.Data)
	if err != nil {
		d.Problem = err.Error()
		return d
	}
	elements, connections := a.Interface()
	for _, e := range elements {
		d.elements[e.Object] = e
	}
	d.Objects, d.connections = len(a.Objects), connections
	return d
}

// sourceFiles are what a nib that is a directory may keep beside its archive.
var sourceFiles = []string{"designable.nib", "classes.nib", "info.nib"}

// readDocuments decodes one nib, or the first of those in a bundle, directory or archive.
func readDocuments(it *artifact.Item, most int, b *appgraph.Builder) (documents []Document, err error) {
	c, err := it.Open()
	if err != nil {
		return nil, err
	} else if c == nil {
		return []Document{decodeDocument(".", it)}, nil
	}
	if c.Incomplete {
		b.Omit("Not every file could be listed: %s", strings.Join(c.Notes, " "))
	}
	for i, m := range c.Members {
		if m.Kind != container.File || !strings.HasSuffix(m.Path, ".nib") || slices.Contains(sourceFiles, path.Base(m.Path)) {
			continue
		}
		if len(documents) == most {
			b.Omit("Only the first %d nibs were decoded; give the path of another to see it.", most)
			break
		}
		d := Document{Path: m.Path}
		if file, err := c.Item(&c.Members[i]); err != nil {
			d.Problem = err.Error()
		} else {
			d = decodeDocument(m.Path, file)
		}
		documents = append(documents, d)
		if d.Problem != "" {
			b.Omit("%s was not decoded: %s.", d.Path, d.Problem)
		}
	}
	return documents, nil
}

func (d *Document) add(b *appgraph.Builder, object int) string {
	e := d.elements[object]
	return b.Add(appgraph.Node{
		Kind: e.Class, Identity: fmt.Sprintf("%s#%06d", d.Path, object),
		Label: cmp.Or(e.Title, e.CustomClass, e.Class), Basis: appgraph.Observed,
		Path: d.Path, Properties: container.Declare("", "custom_class", e.CustomClass, "title", e.Title).Fields,
	})
}

// Interfaces are some nibs, and the graph of their controls, actions and outlets.
type Interfaces struct {
	Documents []Document `json:"documents"`
	appgraph.Graph
}

// Limits bound what Decode reads and gives.
type Limits struct{ Documents, Objects, Connections int }

// Decode reads one nib, or those in a bundle, a directory or an archive.
func Decode(it *artifact.Item, most Limits) (*Interfaces, error) {
	var b appgraph.Builder
	documents, err := readDocuments(it, most.Documents, &b)
	if err != nil {
		return nil, err
	}
	if len(documents) == 1 && documents[0].Path == "." && documents[0].Problem != "" {
		return nil, fault.New(fault.UnsupportedTarget, "%s: %s", it.Path, documents[0].Problem).
			Try("Give a bundle or a compiled nib.")
	}
	for _, d := range documents {
		for _, c := range d.connections {
			if nodes, edges := b.Size(); nodes+2 > most.Objects || edges >= most.Connections {
				b.Omit("The graph stops at max_objects or max_connections.")
				break
			}
			b.Link(d.add(&b, c.From), c.Relation, d.add(&b, c.To), c.Label, appgraph.Observed)
		}
	}
	return &Interfaces{documents, *b.Graph("apple")}, nil
}
