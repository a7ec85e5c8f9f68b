package dwarf

import (
	"cmp"
	"debug/dwarf"
	"slices"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/native/types/ctype"
)

// completeRecords reads the members of every record made so far.
func (in *Info) completeRecords() {
	var read []*ctype.Type
	for len(in.types.pending) > 0 {
		r := in.types.pending[0]
		in.types.pending = in.types.pending[1:]
		in.readMembers(in.entry(r.offset), r.t)
		if !r.declared {
			read = append(read, r.t)
		}
	}
	for _, t := range read {
		in.settleAlignment(t, maxTypeDepth)
	}
	for _, t := range read {
		in.noteHoles(t)
		openOverlapped(t)
	}
}

func (in *Info) readMembers(e *dwarf.Entry, t *ctype.Type) {
	record := t.Record
	for _, member := range in.children(e) {
		record.Partial = record.Partial || member.Val(dwarf.AttrAlignment) != nil
		switch {
		case member.Tag == dwarf.TagSubprogram:
			in.readMethod(member, e, record)
		case member.Tag == dwarf.TagInheritance:
			in.readBase(member, t)
		case member.Tag != dwarf.TagMember, member.Val(dwarf.AttrDeclaration) != nil: // a static member is only declared
		case member.Val(dwarf.AttrBitSize) != nil:
			in.readBitField(member, t)
		default:
			offset, fixed := offsetOf(member)
			field := ctype.Field{Name: cmp.Or(identifier(in.name(member)), "unnamed"), Offset: offset, Type: in.typeOf(member, 0)}
			added := fixed && addField(t, field)
			record.Partial = record.Partial || !added || in.types.exotic[field.Type]
		}
	}
	record.Partial = record.Partial || e.Val(dwarf.AttrAlignment) != nil
	// clang says outright how a class is passed.
	const byReference, byValue = 4, 5
	switch number(e, dwarf.AttrCalling) {
	case byReference:
		record.Pinned = true
	case byValue:
		record.Pinned = false
	}
	nameApart(t.Fields)
	slices.SortStableFunc(t.Fields, func(a, b ctype.Field) int { return a.Offset - b.Offset })
}

func nameApart(fields []ctype.Field) {
	taken := map[string]bool{}
	for i := range fields {
		for taken[fields[i].Name] {
			fields[i].Name += "_"
		}
		taken[fields[i].Name] = true
	}
}

// offsetOf returns where a member or a base lies. A virtual base has no fixed place.
func offsetOf(e *dwarf.Entry) (offset int, fixed bool) {
	expression, computed := e.Val(dwarf.AttrDataMemberLoc).([]byte)
	if !computed {
		return bounded(number(e, dwarf.AttrDataMemberLoc))
	}
	r := binread.At(expression, 0)
	if r.U8() != opPlusConstant {
		return 0, false
	}
	return bounded(int64(r.ULEB()))
}

func bounded(n int64) (int, bool) { return int(n), n >= 0 && n <= maxTypeSize }

// addField reports false for a field that cannot be in the record.
func addField(parent *ctype.Type, f ctype.Field) bool {
	hasSize := f.Type.Size > 0 || f.Type.Kind == ctype.Array
	if !hasSize || f.Offset > parent.Size-f.Type.Size || holds(f.Type, parent, maxTypeDepth) {
		return false
	}
	parent.Fields = append(parent.Fields, f)
	return true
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

func (in *Info) readBase(e *dwarf.Entry, t *ctype.Type) {
	record := t.Record
	offset, fixed := offsetOf(e)
	base := ctype.Base{Type: in.typeOf(e, 0), Virtual: !fixed, Offset: offset}
	record.Bases = append(record.Bases, base)
	switch {
	case base.Virtual:
		record.Pinned = true
	case base.Type.Size <= 1:
		// An empty base class is said to be one byte long, but takes no room. One with a byte of data looks the same from here.
	case !addField(t, ctype.Field{Name: "base", Offset: offset, Type: base.Type}):
		record.Partial = true
	}
}

func (in *Info) readBitField(e *dwarf.Entry, t *ctype.Type) {
	width, bit := number(e, dwarf.AttrBitSize), number(e, dwarf.AttrDataBitOffset)
	// Before DWARF 4, the position counts down from the top of a storage unit.
	if fromTop, old := e.Val(dwarf.AttrBitOffset).(int64); old {
		unit, _ := offsetOf(e)
		bit = 8*(int64(unit)+number(e, dwarf.AttrByteSize)) - fromTop - width
	}
	const widest = 128
	if width <= 0 || width > widest || bit < 0 || bit > 8*int64(t.Size)-width {
		t.Record.Partial = true
		return
	}
	field := ctype.BitField{Name: identifier(in.name(e)), Type: in.typeOf(e, 0), Bit: int(bit), Width: int(width)}
	t.Record.BitFields = append(t.Record.BitFields, field)
}

func (in *Info) readMethod(e, class *dwarf.Entry, record *ctype.Record) {
	const defaultedInClass, opConstant = 1, 0x10
	name := in.name(e)
	if number(e, dwarf.AttrVirtuality) != 0 {
		record.Pinned = true
		expression, _ := e.Val(dwarf.AttrVtableElemLoc).([]byte)
		r := binread.At(expression, 0)
		// gcc gives no slot for a destructor.
		if r.U8() == opConstant {
			slot, _ := bounded(int64(r.ULEB()))
			record.Virtuals = append(record.Virtuals, ctype.Virtual{Slot: slot, Name: name, Type: in.prototype(e, 0)})
		}
	}
	className, _, _ := strings.Cut(in.name(class), "<")
	copiesOrDestroys := strings.HasPrefix(name, "~") || name == className && in.takesReference(e)
	if copiesOrDestroys && number(e, dwarf.AttrDefaulted) != defaultedInClass {
		record.Pinned = true
	}
}

// takesReference reports whether a constructor may be one that copies or moves.
func (in *Info) takesReference(constructor *dwarf.Entry) bool {
	parameters := slices.DeleteFunc(in.children(constructor), func(e *dwarf.Entry) bool {
		return e.Tag != dwarf.TagFormalParameter || e.Val(dwarf.AttrArtificial) != nil
	})
	if len(parameters) == 0 {
		return false
	}
	offset, _ := parameters[0].Val(dwarf.AttrType).(dwarf.Offset)
	tag := in.entry(offset).Tag
	return tag == dwarf.TagReferenceType || tag == dwarf.TagRvalueReferenceType
}
