package dwarf

import (
	"cmp"
	"debug/dwarf"
	"slices"

	"rea/internal/base/binread"
	"rea/internal/native/types/ctype"
)

// Bounds that keep hostile types finite.
const (
	maxTypeDepth = 48
	maxTypeSize  = 1<<31 - 1
)

type typeTable struct {
	tags map[dwarf.Offset]*record // of every struct and union entry
	made map[dwarf.Offset]*ctype.Type
	// pending holds the records whose fields are still to be read. Reading them
	// later keeps the recursion short and lets a record point to itself.
	pending []*record
}

func newTypeTable() typeTable {
	return typeTable{tags: map[dwarf.Offset]*record{}, made: map[dwarf.Offset]*ctype.Type{}}
}

// typeOf returns the type that e has, which is void when it names none.
func (in *Info) typeOf(e *dwarf.Entry, depth int) *ctype.Type {
	offset, ok := in.inherited(e, dwarf.AttrType).(dwarf.Offset)
	if !ok || depth > maxTypeDepth {
		return ctype.VoidType
	}
	if in.types.made[offset] == nil {
		in.types.made[offset] = ctype.VoidType // what a type that is defined by itself gets
		in.types.made[offset] = in.readType(in.entry(offset), depth+1)
	}
	return in.types.made[offset]
}

func (in *Info) readType(e *dwarf.Entry, depth int) *ctype.Type {
	switch e.Tag {
	case dwarf.TagBaseType:
		return baseType(e)
	case dwarf.TagPointerType, dwarf.TagReferenceType, dwarf.TagRvalueReferenceType, dwarf.TagUnspecifiedType:
		return ctype.PointerTo(in.typeOf(e, depth), in.img.PointerSize)
	case dwarf.TagPtrToMemberType:
		return ctype.Integer(in.img.PointerSize, true)
	case dwarf.TagTypedef:
		return in.typedef(e, depth)
	case dwarf.TagConstType, dwarf.TagVolatileType, dwarf.TagRestrictType, dwarf.TagAtomicType:
		return in.typeOf(e, depth)
	case dwarf.TagArrayType:
		return in.array(e, depth)
	case dwarf.TagEnumerationType:
		return in.enum(e, depth)
	case dwarf.TagSubroutineType:
		return in.prototype(e, depth)
	}
	r := in.types.tags[e.Offset]
	if r == nil {
		return ctype.VoidType
	}
	if r.t == nil {
		r.t = &ctype.Type{Kind: r.kind, Name: r.name, Size: r.size}
		in.types.pending = append(in.types.pending, r)
	}
	return r.t
}

// typedef keeps only the names that library prototypes also use: any other
// would need a definition of its own, and could mean two things in two files.
func (in *Info) typedef(e *dwarf.Entry, depth int) *ctype.Type {
	name := in.name(e)
	if name == "FILE" {
		return ctype.Named(name, ctype.VoidType)
	}
	t := in.typeOf(e, depth)
	if t.Kind == ctype.Int && (name == "wchar_t" || (name == "size_t" || name == "ssize_t") && t.Size == in.img.PointerSize) {
		return ctype.Named(name, t)
	}
	return t
}

func isIntegerSize(size int64) bool { return size > 0 && size <= 16 && size&(size-1) == 0 }

func bytesOf(size int64) *ctype.Type {
	return ctype.ArrayOf(ctype.Integer(1, false), int(min(max(size, 0), maxTypeSize)))
}

func baseType(e *dwarf.Entry) *ctype.Type {
	const boolean, complexFloat, float, signed, signedChar = 2, 3, 4, 5, 6
	size, encoding := number(e, dwarf.AttrByteSize), number(e, dwarf.AttrEncoding)
	switch name, _ := e.Val(dwarf.AttrName).(string); {
	case name == "char" && size == 1:
		return ctype.CharType
	case encoding == boolean && size == 1:
		return ctype.BoolType
	case encoding == float && (size == 4 || size == 8 || name == "long double"):
		return ctype.FloatOf(int(size))
	case encoding == complexFloat && (size == 8 || size == 16):
		return ctype.ArrayOf(ctype.FloatOf(int(size/2)), 2)
	case isIntegerSize(size):
		return ctype.Integer(int(size), encoding == signed || encoding == signedChar)
	}
	return bytesOf(size)
}

func (in *Info) array(e *dwarf.Entry, depth int) *ctype.Type {
	t := in.typeOf(e, depth)
	dimensions := in.children(e)
	for _, d := range slices.Backward(dimensions[:min(len(dimensions), maxTypeDepth)]) {
		count := number(d, dwarf.AttrCount)
		if upper, ok := d.Val(dwarf.AttrUpperBound).(int64); ok {
			count = upper + 1
		}
		size := t.Size
		if t == ctype.LongDouble {
			size = 8 + in.img.PointerSize
		}
		if size == 0 {
			return bytesOf(0)
		} else if count < 0 || count > maxTypeSize/int64(size) {
			count = 0
		}
		t = &ctype.Type{Kind: ctype.Array, Elem: t, Len: int(count), Size: int(count) * size}
	}
	return t
}

func (in *Info) enum(e *dwarf.Entry, depth int) *ctype.Type {
	t := &ctype.Type{Kind: ctype.Int, Size: 4, Signed: in.typeOf(e, depth).Signed}
	if size := number(e, dwarf.AttrByteSize); isIntegerSize(size) {
		t.Size = int(size)
	}
	for _, child := range in.children(e) {
		if child.Tag == dwarf.TagEnumerator {
			value := number(child, dwarf.AttrConstValue)
			t.Enumerators, t.Signed = append(t.Enumerators, ctype.Enumerator{Name: identifier(in.name(child)), Value: value}), t.Signed || value < 0
		}
	}
	return t
}

// completeRecords reads the fields of every record made so far.
func (in *Info) completeRecords() {
	for len(in.types.pending) > 0 {
		r := in.types.pending[0]
		in.types.pending = in.types.pending[1:]
		names := map[string]bool{}
		for _, member := range in.children(in.entry(r.offset)) {
			if field, ok := in.field(member, r.t); ok {
				for names[field.Name] {
					field.Name += "_"
				}
				names[field.Name] = true
				r.t.Fields = append(r.t.Fields, field)
			}
		}
		slices.SortStableFunc(r.t.Fields, func(a, b ctype.Field) int { return a.Offset - b.Offset })
	}
}

func (in *Info) field(e *dwarf.Entry, parent *ctype.Type) (ctype.Field, bool) {
	if e.Tag != dwarf.TagMember && e.Tag != dwarf.TagInheritance || e.Val(dwarf.AttrBitSize) != nil || e.Val(dwarf.AttrDeclaration) != nil {
		return ctype.Field{}, false
	}
	offset := number(e, dwarf.AttrDataMemberLoc)
	if expression, ok := e.Val(dwarf.AttrDataMemberLoc).([]byte); ok {
		r := binread.At(expression, 0)
		if r.U8() != opPlusConstant {
			return ctype.Field{}, false // a virtual base has no fixed place
		}
		offset = int64(r.ULEB())
	}
	t := in.typeOf(e, 0)
	unnamed := "unnamed"
	if e.Tag == dwarf.TagInheritance {
		// An empty base class is said to be one byte long, but takes no room.
		if unnamed = "base"; t.Size <= 1 {
			return ctype.Field{}, false
		}
	}
	fits := offset >= 0 && offset <= int64(parent.Size-t.Size) && (t.Size > 0 || t.Kind == ctype.Array)
	return ctype.Field{Name: cmp.Or(identifier(in.name(e)), unnamed), Offset: int(offset), Type: t}, fits && !holds(t, parent, maxTypeDepth)
}

// holds reports whether t may contain record by value, which only damage can make mutual.
func holds(t, record *ctype.Type, depth int) bool {
	switch {
	case t == record || depth == 0:
		return true
	case t.Kind == ctype.Array:
		return t.Len > 0 && holds(t.Elem, record, depth-1)
	case t.Size < record.Size:
		return false
	}
	return slices.ContainsFunc(t.Fields, func(f ctype.Field) bool { return holds(f.Type, record, depth/2) })
}
