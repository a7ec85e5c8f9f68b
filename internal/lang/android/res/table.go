// Package res decodes Android's compiled resources: the table and binary XML, both as an APK
// stores them and as the protocol buffers of an app bundle.
package res

import (
	"encoding/binary"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"rea/internal/base/binread"
)

// A Table holds the resources of one or more files, such as the splits of an app. The zero value is empty.
type Table struct {
	Problems []string
	byID     map[uint32]*Resource
}

// A Resource is one ID, with its value in each configuration.
type Resource struct {
	ID                  uint32
	Package, Type, Name string
	Variants            []Variant
}

// A Variant is a single Value, or a Bag of Items: a style, an array, a plural or an attribute.
type Variant struct {
	Config string // as in a directory's name; "" is the default
	Value  Value
	Bag    bool
	Parent uint32
	Items  []Item
}

// An Item is one entry of a bag.
type Item struct {
	Key   uint32
	Value Value
}

// Find returns the resource with an ID, or nil.
func (t *Table) Find(id uint32) *Resource { return t.byID[id] }

// Len counts the resources.
func (t *Table) Len() int { return len(t.byID) }

// All returns the resources by ID.
func (t *Table) All() (all []*Resource) {
	for _, id := range slices.Sorted(maps.Keys(t.byID)) {
		all = append(all, t.byID[id])
	}
	return all
}

// Default returns the variant for no particular device, or else the first.
func (r *Resource) Default() *Variant {
	return &r.Variants[max(0, slices.IndexFunc(r.Variants, func(v Variant) bool { return v.Config == "" }))]
}

func (t *Table) add(r Resource, v Variant) {
	if t.byID == nil {
		t.byID = map[uint32]*Resource{}
	}
	known := t.byID[r.ID]
	if known == nil {
		known = new(r)
		t.byID[r.ID] = known
	}
	known.Variants = append(known.Variants, v)
}

func (t *Table) note(format string, args ...any) {
	if len(t.Problems) < 20 {
		t.Problems = append(t.Problems, fmt.Sprintf(format, args...))
	}
}

// The kinds of chunk.
const (
	chunkStrings = 0x001
	chunkTable   = 0x002
	chunkPackage = 0x200
	chunkType    = 0x201
)

// A chunk is the unit of both binary formats.
type chunk struct {
	binread.View
	offset int // in the file
}

func (c chunk) kind() int { return c.LE16(0) }

// children yields the chunks after c's header. It ends with an empty one where a size is impossible.
func (c chunk) children() iter.Seq[chunk] {
	return func(yield func(chunk) bool) {
		for at := max(c.LE16(2), 8); at+8 <= len(c.View); {
			size := c.LE32(at + 4)
			if size < 8 || !c.Has(at, size) {
				yield(chunk{nil, c.offset + at})
				return
			}
			if !yield(chunk{c.Slice(at, size), c.offset + at}) {
				return
			}
			at += size
		}
	}
}

// A pool is a chunk of strings, decoded as they are needed.
type pool struct {
	chunk
	known  map[int]string
	budget int // strings may overlap
}

func newPool(c chunk) *pool { return &pool{c, map[int]string{}, 4 * len(c.View)} }

func (p *pool) at(index int) string {
	if p == nil || index < 0 || index >= p.LE32(8) {
		return ""
	}
	text, ok := p.known[index]
	if ok || p.budget < 0 {
		return text
	}
	r := binread.At(p.View, uint64(p.LE32(20))+uint64(p.LE32(p.LE16(2)+4*index)))
	length := func(unit int) uint64 {
		n, high := r.Uint(unit), uint64(1)<<(8*unit-1)
		if n&high != 0 {
			return n&^high<<(8*unit) | r.Uint(unit)
		}
		return n
	}
	if p.LE32(16)&0x100 != 0 {
		length(1)
		text = string(r.Bytes(length(1)))
	} else {
		text = binread.View(r.Bytes(2 * length(2))).UTF16(binary.LittleEndian)
	}
	p.known[index], p.budget = text, p.budget-len(text)
	return text
}

func (p *pool) value(kind, data int) Value {
	v := Value{Kind: byte(kind), Data: uint32(data)}
	if v.Kind == String {
		v.Text = p.at(data)
	}
	return v
}

// Add reads a resources.arsc or a resources.pb into t.
func (t *Table) Add(name string, data binread.View) {
	root := chunk{View: data}
	if root.kind() != chunkTable {
		t.addProto(name, data)
		return
	}
	r := tableReader{Table: t, name: name, budget: len(data)}
	for c := range root.children() {
		switch {
		case c.View == nil:
			t.note("%s is damaged at offset %#x.", name, c.offset)
		case c.kind() == chunkStrings && r.values == nil:
			r.values = newPool(c)
		case c.kind() == chunkPackage:
			r.readPackage(c)
		}
	}
}

type tableReader struct {
	*Table
	name                string
	values, types, keys *pool
	budget              int // of entries and items, which may overlap
}

func (r *tableReader) readPackage(p chunk) {
	name, _, _ := strings.Cut(p.Slice(12, 256).UTF16(binary.LittleEndian), "\x00")
	firstType := 1
	if p.LE16(2) >= 288 {
		firstType += p.LE32(284)
	}
	for c := range p.children() {
		switch {
		case c.View == nil:
			r.note("%s is damaged at offset %#x.", r.name, c.offset)
		case c.offset == p.offset+p.LE32(268):
			r.types = newPool(c)
		case c.offset == p.offset+p.LE32(276):
			r.keys = newPool(c)
		case c.kind() == chunkType:
			r.readType(c, Resource{ID: uint32(p.LE32(8)<<24 | c.U8(8)<<16), Package: name, Type: r.types.at(c.U8(8) - firstType)})
		}
	}
}

func (r *tableReader) readType(c chunk, of Resource) {
	const sparse, short = 1, 2
	config, offsets, entries := readConfig(c.From(20).Upto(c.LE32(20))).String(), c.From(c.LE16(2)), c.From(c.LE32(16))
	for i := range min(c.LE32(12), len(offsets)/2, 1<<16) {
		index, offset := i, offsets.LE32(4*i)
		switch flags := c.U8(9); {
		case flags&sparse != 0:
			index, offset = offsets.LE16(4*i), 4*offsets.LE16(4*i+2)
		case flags&short != 0 && offsets.LE16(2*i) == 0xffff, flags&short == 0 && int32(offset) == -1:
			continue
		case flags&short != 0:
			offset = 4 * offsets.LE16(2*i)
		}
		entry := entries.From(offset)
		if r.budget -= 8; len(entry) < 8 || r.budget < 0 {
			r.note("%s has an entry that cannot be read in the chunk at offset %#x.", r.name, c.offset)
			return
		}
		resource, v := of, Variant{Config: config}
		resource.ID, resource.Name = of.ID|uint32(index), r.readEntry(entry, &v)
		r.add(resource, v)
	}
}

func (r *tableReader) readEntry(entry binread.View, v *Variant) (name string) {
	const bag, compact = 1, 8
	body := entry.From(entry.LE16(0))
	switch flags := entry.LE16(2); {
	case flags&compact != 0:
		v.Value = r.values.value(flags>>8, entry.LE32(4))
		return r.keys.at(entry.LE16(0))
	case flags&bag != 0:
		v.Bag, v.Parent = true, uint32(entry.LE32(8))
		for i := range min(entry.LE32(12), len(body)/12) {
			v.Items = append(v.Items, Item{uint32(body.LE32(12 * i)), r.values.value(body.U8(12*i+7), body.LE32(12*i+8))})
		}
		r.budget -= 8 * len(v.Items)
	default:
		v.Value = r.values.value(body.U8(3), body.LE32(4))
	}
	return r.keys.at(entry.LE32(4))
}
