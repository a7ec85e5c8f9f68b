// Package packed reads the files that bundlers and game engines pack into a program.
package packed

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/artifact/codec"
	"rea/internal/format/artifact/container"
)

const pyCookie, pyCookieSize = "MEI\x0c\x0b\x0a\x0b\x0e", 88

// PyInstaller reads the archive in a frozen program. Scripts and modules are marshalled code objects.
var PyInstaller = container.Format{
	Name: "pyinstaller", List: listPyInstaller,
	Match: func(data binread.View) bool { return pyCookieAt(data) >= 0 },
}

// PYZ reads the archive of modules inside that one, giving each the header of a .pyc file.
var PYZ = container.Format{Name: "pyz", List: listPYZ, Match: func(data binread.View) bool { return data.Is(0, "PYZ\x00") && data.Is(6, "\r\n") }}

func isProgram(data binread.View) bool {
	return data.Is(0, "\x7fELF") || data.Is(0, "MZ") || data.LE32(0)|1 == 0xfeedfacf
}

// find returns the first place where magic is and accept agrees, or -1. A program
// may also hold the magic as a constant in the code that looks for it.
func find(data binread.View, magic string, accept func(at int) bool) int {
	for at := 0; isProgram(data); at++ {
		next := bytes.Index(data[at:], []byte(magic))
		if next < 0 {
			break
		}
		if at += next; accept(at) {
			return at
		}
	}
	return -1
}

func pyCookieAt(data binread.View) int {
	return find(data, pyCookie, func(at int) bool {
		size := data.BE32(at + 8)
		return size <= at+pyCookieSize && data.BE32(at+12)+data.BE32(at+16)+pyCookieSize == size
	})
}

func listPyInstaller(in container.Input, out *container.Listing) error {
	const fixed = 18
	d, cookie := in.Data, pyCookieAt(in.Data)
	base, version := cookie+pyCookieSize-d.BE32(cookie+8), d.BE32(cookie+20)
	out.Declared = container.Declare("pyinstaller", "python_version", fmt.Sprintf("%d.%d", version/100, version%100), "python_library", d.Text(cookie+24, 64))
	types := map[byte]string{
		'b': "binary", 'd': "dependency", 'z': "pyz", 'Z': "zip", 'M': "package", 'm': "module",
		's': "script", 'x': "data", 'o': "option", 'l': "splash", 'n': "symlink",
	}
	for toc := d.Slice(base+d.BE32(cookie+12), d.BE32(cookie+16)); len(toc) > 0; {
		row := toc.Slice(0, toc.BE32(0))
		if len(row) <= fixed {
			out.Cut("The table of contents is damaged.")
			break
		}
		toc = toc[len(row):]
		e := container.Span(strings.ReplaceAll(row.CString(fixed), `\`, "/"), d, base+row.BE32(4), row.BE32(8))
		if row[16] == 1 && e.Damage == nil {
			codec.Attach(&e, codec.Zlib, row.BE32(12), in.Budget)
		}
		switch e.Declared = container.Declare("pyinstaller-entry", "type", types[row[17]]); row[17] {
		case 'o', 'd':
			e.Kind = container.Metadata
		case 'n':
			e.Kind = container.Symlink
		case 'b':
			e.Executable = true
		}
		if !out.Add(e) {
			break
		}
	}
	return nil
}

func listPYZ(in container.Input, out *container.Listing) error {
	const pkg, data, namespace = 1, 2, 3
	d := in.Data
	m := marshalled{Reader: binread.At(d, uint64(d.BE32(8)))}
	toc := m.value(0)
	if m.Failed() {
		return errors.New("its table of contents is damaged")
	}
	header := append(bytes.Clone(d[4:8]), make([]byte, 12)...)
	for _, row := range toc.items {
		if len(row.items) != 2 || len(row.items[1].items) != 3 {
			out.Cut("A row of the table of contents is damaged.")
			continue
		}
		module, place := row.items[0].text, row.items[1].items
		e := container.Span(strings.ReplaceAll(module, ".", "/"), d, place[1].number, place[2].number)
		stored, prefix := e.Data, header
		e.Size, e.Declared = container.Unknown, container.Declare("pyz-module", "module", module)
		switch place[0].number {
		case pkg:
			e.Name += "/__init__.pyc"
		case data:
			e.Name, prefix = module, nil
		case namespace:
			e.Kind = container.Directory
		default:
			e.Name += ".pyc"
		}
		e.Lazily(func() ([]byte, error) {
			code, _, err := codec.Expand(codec.Zlib, stored, in.Budget)
			return append(bytes.Clone(prefix), code...), err
		})
		if !out.Add(e) {
			break
		}
	}
	return nil
}

// marshalled reads the few types of Python's marshal format that a table of contents uses.
type marshalled struct {
	binread.Reader
	shared []pyValue
}

type pyValue struct {
	number int
	text   string
	items  []pyValue
}

func (m *marshalled) value(depth int) (v pyValue) {
	const isShared, maxDepth = 0x80, 4
	tag, slot := m.U8(), len(m.shared)
	if tag&isShared != 0 {
		m.shared = append(m.shared, v)
		defer func() { m.shared[slot] = v }()
	}
	items := func(n uint64) {
		for ; n > 0 && !m.Failed() && depth < maxDepth; n-- {
			v.items = append(v.items, m.value(depth+1))
		}
	}
	switch tag &^ isShared {
	case 'i':
		v.number = int(m.Int(4))
	case 'T':
		v.number = 1
	case 'F', 'N':
	case 'z', 'Z':
		v.text = string(m.Bytes(m.Uint(1)))
	case 'a', 'A', 'u', 't', 's':
		v.text = string(m.Bytes(m.Uint(4)))
	case ')':
		items(m.Uint(1))
	case '(', '[':
		items(m.Uint(4))
	case 'r':
		if i := int(m.U32()); i < len(m.shared) {
			v = m.shared[i]
		}
	default:
		m.Skip(1 << 62)
	}
	return v
}
