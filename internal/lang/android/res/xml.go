package res

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"rea/internal/base/binread"
)

const androidNamespace = "http://schemas.android.com/apk/res/android"

// An Element is one of a compiled XML file.
type Element struct {
	Name       string
	Prefixes   [][2]string // the namespaces that it declares: a prefix and a URI
	Attributes []Attribute
	Children   []*Element
	Text       string
}

// An Attribute is one of an element.
type Attribute struct {
	Namespace, Name string
	ID              uint32
	Value           Value
}

// Attribute returns the value of the attribute with that name, preferring Android's own.
func (e *Element) Attribute(name string) (v Value, ok bool) {
	for _, a := range e.Attributes {
		if a.Name == name && (!ok || a.ID != 0) {
			v, ok = a.Value, true
		}
	}
	return v, ok
}

// Named returns the children with any of the names.
func (e *Element) Named(names ...string) []*Element {
	return slices.DeleteFunc(slices.Clone(e.Children), func(c *Element) bool { return !slices.Contains(names, c.Name) })
}

// manifestAttributes has the names that matter most in a manifest. Android goes by the IDs, so a packer may falsify the names.
var manifestAttributes = map[uint32]string{
	0x01010000: "theme", 0x01010001: "label", 0x01010002: "icon", 0x01010003: "name", 0x01010006: "permission", 0x01010009: "protectionLevel",
	0x0101000e: "enabled", 0x0101000f: "debuggable", 0x01010010: "exported", 0x01010011: "process", 0x01010018: "authorities",
	0x01010024: "value", 0x01010025: "resource", 0x01010026: "mimeType", 0x01010027: "scheme", 0x01010028: "host", 0x0101002a: "path",
	0x0101002b: "pathPrefix", 0x01010202: "targetActivity", 0x0101020c: "minSdkVersion", 0x0101021b: "versionCode", 0x0101021c: "versionName",
	0x01010270: "targetSdkVersion", 0x01010280: "allowBackup", 0x010104ec: "usesCleartextTraffic", 0x01010527: "networkSecurityConfig",
}

const maxDepth = 200

// ReadXML decodes a compiled XML file. With an error it still returns what there is, which may be nil.
func ReadXML(data binread.View) (*Element, error) {
	// Android does not check the first chunk's kind, so packers change it.
	if data.LE16(2) != 8 || data.LE16(8) != chunkStrings {
		if root := readProtoNode(message(data), 0); data.U8(0) == 0x0a && root != nil && root.Name != "" {
			return root, nil
		}
		return nil, errors.New("it is not compiled XML")
	}
	var text *pool
	var ids binread.View
	var prefixes [][2]string
	open, err := []*Element{{}}, error(nil)
	for c := range (chunk{View: data}).children() {
		body, parent := c.From(c.LE16(2)), open[len(open)-1]
		switch kind := c.kind(); {
		case c.View == nil || len(open) > maxDepth:
			err = cmp.Or(err, fmt.Errorf("it is damaged at offset %#x", c.offset))
		case kind == chunkStrings && text == nil:
			text = newPool(c)
		case kind == 0x180:
			ids = body
		case kind == 0x100:
			prefixes = append(prefixes, [2]string{text.at(body.LE32(0)), text.at(body.LE32(4))})
		case kind == 0x102:
			e := &Element{Name: text.at(body.LE32(4)), Prefixes: prefixes, Attributes: readAttributes(body, text, ids)}
			parent.Children, open, prefixes = append(parent.Children, e), append(open, e), nil
		case kind == 0x103 && len(open) > 1:
			open = open[:len(open)-1]
		case kind == 0x104 && len(parent.Text) < len(data):
			parent.Text += text.at(body.LE32(0))
		}
	}
	if len(open[0].Children) == 0 {
		return nil, cmp.Or(err, errors.New("it has no element"))
	}
	return open[0].Children[0], err
}

func readAttributes(element binread.View, text *pool, ids binread.View) (all []Attribute) {
	for i := range element.LE16(12) {
		v := element.Slice(element.LE16(8)+i*max(element.LE16(10), 20), 20)
		if v == nil {
			break
		}
		a := Attribute{text.at(v.LE32(0)), text.at(v.LE32(4)), uint32(ids.LE32(4 * v.LE32(4))), text.value(v.U8(15), v.LE32(16))}
		if name := manifestAttributes[a.ID]; name != "" {
			a.Namespace, a.Name = androidNamespace, name
		}
		all = append(all, a)
	}
	return all
}

// maxXML bounds the text of one file, whose attributes may all name one long string.
const maxXML = 16 << 20

// XML returns an element as text, with the names that t has for resources.
func (t *Table) XML(root *Element) string {
	w := xmlWriter{Table: t, prefixes: map[string]string{androidNamespace: "android"}}
	w.WriteString(`<?xml version="1.0" encoding="utf-8"?>` + "\n")
	w.element(root, "")
	return w.String()
}

type xmlWriter struct {
	strings.Builder
	*Table
	prefixes map[string]string
}

// xmlName keeps a hostile name from becoming markup.
func xmlName(name string) string {
	return cmp.Or(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("._-", r) {
			return r
		}
		return '_'
	}, name), "_")
}

func (w *xmlWriter) escaped(text string) {
	if w.Builder.Len() < maxXML {
		_ = xml.EscapeText(&w.Builder, []byte(text)) // a Builder does not fail
	}
}

func (w *xmlWriter) element(e *Element, indent string) {
	if w.Builder.Len() > maxXML {
		return
	}
	gap := " "
	if len(e.Attributes)+len(e.Prefixes) > 3 {
		gap = "\n" + indent + "    "
	}
	attribute := func(name, value string) {
		if w.Builder.Len() < maxXML {
			w.WriteString(gap + name + `="`)
			w.escaped(value)
			w.WriteByte('"')
		}
	}
	w.WriteString(indent + "<" + xmlName(e.Name))
	for _, p := range e.Prefixes {
		w.prefixes[p[1]] = xmlName(p[0])
		attribute("xmlns:"+xmlName(p[0]), p[1])
	}
	for _, a := range e.Attributes {
		name := a.Name
		if r := w.Find(a.ID); name == "" && r != nil {
			name = r.Name
		} else if name == "" {
			name = fmt.Sprintf("attr_%08x", a.ID)
		}
		attribute(strings.TrimPrefix(w.prefixes[a.Namespace]+":"+xmlName(name), ":"), w.Spell(a.Value))
	}
	if e.Children == nil && e.Text == "" {
		w.WriteString(" />\n")
		return
	}
	w.WriteByte('>')
	if w.escaped(e.Text); e.Children != nil {
		w.WriteByte('\n')
		for _, child := range e.Children {
			w.element(child, indent+"    ")
		}
		w.WriteString(indent)
	}
	w.WriteString("</" + xmlName(e.Name) + ">\n")
}
