package dwarf

import (
	"debug/dwarf"
	"slices"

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
	// exotic holds the types that stand in for one that is passed differently, such as a vector.
	exotic map[*ctype.Type]bool
}

func newTypeTable() typeTable {
	return typeTable{tags: map[dwarf.Offset]*record{}, made: map[dwarf.Offset]*ctype.Type{}, exotic: map[*ctype.Type]bool{}}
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
		return in.baseType(e)
	case dwarf.TagPointerType, dwarf.TagReferenceType, dwarf.TagRvalueReferenceType, dwarf.TagUnspecifiedType:
		return ctype.PointerTo(in.typeOf(e, depth), in.img.PointerSize)
	case dwarf.TagPtrToMemberType:
		if in.typeOf(e, depth).Kind == ctype.Func {
			return in.opaque(2 * int64(in.img.PointerSize))
		}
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
		return in.functionType(e, depth)
	}
	r := in.types.tags[e.Offset]
	if r == nil {
		return ctype.VoidType
	}
	if r.t == nil {
		r.t = &ctype.Type{Kind: r.kind, Name: r.name, Size: r.size, Record: &ctype.Record{}}
		in.types.pending = append(in.types.pending, r)
	}
	return r.t
}

// functionType returns void for a function that passes a value which only an array can stand for,
// such as a complex number. A call through a pointer to it is then judged from the code.
func (in *Info) functionType(e *dwarf.Entry, depth int) *ctype.Type {
	t := in.prototype(e, depth)
	isArray := func(p ctype.Param) bool { return p.Type.Kind == ctype.Array }
	if t.Elem.Kind == ctype.Array || slices.ContainsFunc(t.Params, isArray) {
		return ctype.VoidType
	}
	return t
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

// opaque stands in for a type of which only the size can be described.
func (in *Info) opaque(size int64) *ctype.Type {
	t := bytesOf(size)
	in.types.exotic[t] = true
	return t
}

func (in *Info) baseType(e *dwarf.Entry) *ctype.Type {
	const boolean, complexFloat, float, signed, signedChar = 2, 3, 4, 5, 6
	size, encoding := number(e, dwarf.AttrByteSize), number(e, dwarf.AttrEncoding)
	switch name, _ := e.Val(dwarf.AttrName).(string); {
	case name == "char" && size == 1:
		return ctype.CharType
	case encoding == boolean && size == 1:
		return ctype.BoolType
	case encoding == float && (size == 4 || size == 8):
		return ctype.FloatOf(int(size))
	case encoding == float && name == "long double":
		return in.platform.Model.LongDouble
	case encoding == complexFloat && (size == 8 || size == 16):
		return ctype.ArrayOf(ctype.FloatOf(int(size/2)), 2)
	case encoding != float && encoding != complexFloat && isIntegerSize(size):
		return ctype.Integer(int(size), encoding == signed || encoding == signedChar)
	}
	return in.opaque(size)
}

func (in *Info) array(e *dwarf.Entry, depth int) *ctype.Type {
	t := in.typeOf(e, depth)
	const attrVector = 0x2107
	exotic := in.types.exotic[t] || e.Val(attrVector) != nil
	dimensions := in.children(e)
	for _, d := range slices.Backward(dimensions[:min(len(dimensions), maxTypeDepth)]) {
		count := number(d, dwarf.AttrCount)
		if upper, ok := d.Val(dwarf.AttrUpperBound).(int64); ok {
			count = upper + 1
		}
		size, _ := in.platform.Model.Storage(t)
		if size == 0 {
			return bytesOf(0)
		} else if count < 0 || count > maxTypeSize/int64(size) {
			count = 0
		}
		t = &ctype.Type{Kind: ctype.Array, Elem: t, Len: int(count), Size: int(count) * size}
		if exotic {
			in.types.exotic[t] = true
		}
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
