// Package assets lists what a compiled asset catalog, Assets.car, holds. It decodes no pixels.
package assets

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"rea/internal/base/binread"
)

// A Catalog is a set of named assets, each with a rendition for every scale, device and appearance.
type Catalog struct {
	Compiler   string
	Version    int
	Declared   int // how many renditions the header counts
	Renditions []Rendition
}

// A Rendition is one form of an asset.
type Rendition struct {
	Name       string         `json:"name"`
	File       string         `json:"rendition_name"`
	Type       string         `json:"type"`
	Encoding   string         `json:"encoding,omitzero"`
	Width      int            `json:"width,omitzero"`
	Height     int            `json:"height,omitzero"`
	Scale      float64        `json:"scale,omitzero"`
	Bytes      int            `json:"bytes"`
	Attributes map[string]int `json:"attributes"`
}

// A store is a BOM file: numbered blocks, some with names, some forming B-trees.
type store struct{ data binread.View }

func (s store) block(n int) binread.View {
	row := s.data.BE32(16) + 4 + 8*n
	return s.data.Slice(s.data.BE32(row), s.data.BE32(row+4))
}

func (s store) named(name string) binread.View {
	rows := s.data.From(s.data.BE32(24))
	for n, at := min(rows.BE32(0), 256), 4; n > 0; n, at = n-1, at+5+rows.U8(at+4) {
		if rows.Text(at+5, rows.U8(at+4)) == name {
			return s.block(rows.BE32(at))
		}
	}
	return nil
}

func (s store) each(tree string, visit func(key, value binread.View)) {
	room := len(s.data) / 16
	for node := s.block(s.named(tree).BE32(8)); len(node) > 0 && room > 0; room-- {
		if node.BE16(0) == 0 {
			node = s.block(node.BE32(12))
			continue
		}
		for row := range slices.Chunk(node.Slice(12, 8*node.BE16(2)), 8) {
			visit(s.block(row.BE32(4)), s.block(row.BE32(0)))
			room--
		}
		node = s.block(node.BE32(4))
	}
}

const attributeNames = `look element part size direction placeholder value appearance dimension1 dimension2 state layer scale localization
	presentation_state idiom subtype identifier previous_value previous_state horizontal_size_class vertical_size_class memory_class
	graphics_class display_gamut deployment_target glyph_weight glyph_size`

// Parse reads a catalog's tables.
func Parse(data binread.View) (*Catalog, error) {
	const identifier = 17
	s := store{data}
	header, format := s.named("CARHEADER"), s.named("KEYFORMAT")
	if !data.Is(0, "BOMStore") || !header.Is(0, "RATC") {
		return nil, errors.New("it is not a compiled asset catalog")
	}
	c := &Catalog{Compiler: strings.TrimSpace(header.Text(148, 256)), Version: header.LE32(8), Declared: header.LE32(16)}
	names, attributes := map[int]string{}, strings.Fields(attributeNames)
	s.each("FACETKEYS", func(name, value binread.View) {
		for pair := range slices.Chunk(value.Slice(6, 4*min(value.LE16(4), 64)), 4) {
			if pair.LE16(0) == identifier {
				names[pair.LE16(2)] = name.Upto(1024).CString(0)
			}
		}
	})
	types := map[int]string{9: "vector", 1000: "data", 1001: "external-link", 1002: "layer-stack", 1003: "packed-reference", 1004: "packed-image",
		1007: "texture", 1009: "color", 1010: "multisize-image", 1017: "symbol"}
	s.each("RENDITIONS", func(key, value binread.View) {
		encoding := slices.Clone(value.Slice(24, 4))
		slices.Reverse(encoding)
		r := Rendition{
			File: value.Text(40, 128), Type: types[value.LE16(36)], Encoding: strings.Trim(string(encoding), " \x00"),
			Width: value.LE32(12), Height: value.LE32(16), Scale: float64(value.LE32(20)) / 100, Bytes: len(value), Attributes: map[string]int{},
		}
		if layout := value.LE16(36); r.Type == "" && layout < 1000 {
			r.Type = "image"
		} else if r.Type == "" {
			r.Type = fmt.Sprint("layout-", layout)
		}
		for i := range min(format.LE32(8), 64) {
			if attribute, v := format.LE32(12+4*i), key.LE16(2*i); attribute == identifier {
				r.Name = names[v]
			} else if v != 0 && attribute < len(attributes) {
				r.Attributes[attributes[attribute]] = v
			}
		}
		c.Renditions = append(c.Renditions, r)
	})
	return c, nil
}
