package ctype

import (
	"fmt"
	"slices"
)

// A Record is what a declaration says of a struct or union beyond its fields. It is
// also the record's identity: two that share a tag are one type only if they share this.
type Record struct {
	// Align is 0 until the record has a body.
	Align     int
	Bases     []Base
	BitFields []BitField
	Virtuals  []Virtual // that the class itself declares or overrides
	// Pinned says that a C++ class has its own way to be copied or destroyed, so that no call copies its bytes.
	Pinned bool
	// Partial says that it has a member, or an alignment, that this package cannot describe.
	Partial bool
}

// A Base is a base class. One that takes room at a fixed place is among the fields too.
type Base struct {
	Type *Type
	// Virtual says that its place is only known at run time. Otherwise it is at Offset.
	Virtual bool
	Offset  int
}

// A BitField is a member that takes Width bits, starting Bit bits into its record. Its name may be "".
type BitField struct {
	Name       string
	Type       *Type
	Bit, Width int
}

// Bytes returns the range of offsets that the field touches.
func (f BitField) Bytes() (start, end int) { return f.Bit / 8, (f.Bit + f.Width + 7) / 8 }

// A Virtual is a method that is called through slot Slot of its class's table.
type Virtual struct {
	Slot int
	Name string
	Type *Type // with this as its first parameter
}

// sameRecord reports whether two structs, or two unions, are one type. A record with no
// declared body, such as an inferred one or a forward declaration, is known by its tag alone.
func sameRecord(a, b *Type) bool {
	if a.hasDeclaredBody() && b.hasDeclaredBody() {
		return a.Record == b.Record
	}
	return a.Name == b.Name
}

func (t *Type) hasDeclaredBody() bool { return t.Record != nil && t.Record.Align > 0 }

// BitFields returns those of a record.
func (t *Type) BitFields() []BitField {
	if t.Record == nil {
		return nil
	}
	return t.Record.BitFields
}

// mostNestedMembers keeps unions of unions from making the work on one type exponential.
const mostNestedMembers = 4096

// IsPlainRecord reports whether t is a record that a call passes as C would, and whose every member is known.
func (t *Type) IsPlainRecord() bool {
	budget := mostNestedMembers
	var isPlain func(t *Type) bool
	isPlain = func(t *Type) bool {
		budget--
		switch {
		case budget < 0:
			return false
		case t.Kind == Array:
			return t.Len > 0 && isPlain(t.Elem)
		case !t.IsRecord():
			return t.IsScalar()
		case t.Record != nil && !t.Record.isPlain(&budget):
			return false
		}
		for _, f := range t.Fields {
			if !isPlain(f.Type) {
				return false
			}
		}
		return len(t.Fields)+len(t.BitFields()) > 0
	}
	return t.IsRecord() && isPlain(t)
}

// isPlain looks at the record itself and at its bases. A base of one byte is not among the fields, so it must be empty.
func (r *Record) isPlain(budget *int) bool {
	*budget--
	if *budget < 0 || r.Pinned || r.Partial {
		return false
	}
	return !slices.ContainsFunc(r.Bases, func(b Base) bool {
		hidesData := b.Type.Size <= 1 && len(b.Type.Fields)+len(b.Type.BitFields()) > 0
		return hidesData || !b.Type.hasDeclaredBody() || !b.Type.Record.isPlain(budget)
	})
}

// Leaves returns the scalars that make up a small plain record, or a scalar itself. Each is named by
// its designator, such as ".corner.x" or ".v[2]". A byte that holds bit fields is a leaf with no name.
func (t *Type) Leaves() []Field { return t.appendLeaves(nil, "", 0) }

func (t *Type) appendLeaves(leaves []Field, path string, offset int) []Field {
	if t.IsScalar() {
		return append(leaves, Field{Name: path, Offset: offset, Type: t})
	}
	for i := range t.Len {
		leaves = t.Elem.appendLeaves(leaves, fmt.Sprintf("%s[%d]", path, i), offset+i*(t.Size/t.Len))
	}
	for _, f := range t.Fields {
		leaves = f.Type.appendLeaves(leaves, path+"."+f.Name, offset+f.Offset)
	}
	for _, f := range t.BitFields() {
		start, end := f.Bytes()
		for at := start; at < end; at++ {
			leaves = append(leaves, Field{Offset: offset + at, Type: Integer(1, false)})
		}
	}
	return leaves
}
