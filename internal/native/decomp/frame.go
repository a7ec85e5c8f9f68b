package decomp

import (
	"cmp"
	"fmt"
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// A member is a part of the frame that the code addresses.
type member struct {
	offset  int64
	item    *ctype.Type // nil when only its address is used
	several bool        // it seems to be an array of item
	escapes bool        // its address is kept, passed or added to
}

// layOutFrame makes a local of each region of the frame: a scalar or an array
// when it holds one thing, else a struct, so that its parts stay side by side.
func (g *generator) layOutFrame() {
	members := g.frameMembers()
	for _, region := range g.f.Frame.Regions {
		v := g.paramFilling(region)
		if v == nil {
			isOutside := func(m *member) bool { return m.offset < region.Start || m.offset >= region.End }
			v = g.frameVariable(region, slices.DeleteFunc(slices.Clone(members), isOutside))
		}
		g.frame = append(g.frame, v)
	}
}

// frameMembers returns the members of the whole frame, by offset.
func (g *generator) frameMembers() []*member {
	byAddress := map[*ssa.Value]*member{}
	g.f.Each(func(v *ssa.Value) {
		for i, a := range v.Args {
			if a.Op != ssa.Local {
				continue
			}
			if byAddress[a] == nil {
				item, several := g.types.Object(a)
				byAddress[a] = &member{offset: a.Int(), item: item, several: several}
			}
			isAccessed := i == 0 && (v.Op == ir.Load || v.Op == ir.Store)
			if !isAccessed && !v.Op.IsCompare() {
				byAddress[a].escapes = true
			}
		}
	})
	members := make([]*member, 0, len(byAddress))
	for _, m := range byAddress {
		// An address that is only compared is the end of the array before it.
		if m.item != nil || m.escapes {
			members = append(members, m)
		}
	}
	slices.SortFunc(members, func(a, b *member) int { return cmp.Compare(a.offset, b.offset) })
	return members
}

// frameVariable makes the local for a region. The user's type goes before that of debug data, and that before a guess.
func (g *generator) frameVariable(region ssa.Span, members []*member) *csyntax.Var {
	size := region.End - region.Start
	v := &csyntax.Var{ID: fmt.Sprintf("local_%x", -region.Start), InFrame: true, InMemory: true, Offset: region.Start}
	if region.Start >= 0 {
		v.ID = fmt.Sprintf("stack_%x", region.Start)
	}
	if local := g.localAt(region.Start); local != nil && int64(local.Type.Size) == size {
		v.Name, v.Type = local.Name, local.Type
	} else {
		v.Type = g.regionType(region, absorbItems(members))
	}
	if _, t := g.notes.Variable(g.f.Source.Entry(), v.ID); t != nil && int64(t.Size) >= size {
		v.Type = t
	}
	// An object whose address is handed on stays in memory across calls without being told to.
	escapes := slices.ContainsFunc(members, func(m *member) bool { return m.escapes })
	v.Volatile = !escapes && v.Type.IsScalar() && g.f.ReturnsTwice()
	v.Alignment = g.f.Alignment(region.Start)
	return v
}

// paramFilling returns the parameter that is passed on the stack as exactly this region, or nil.
func (g *generator) paramFilling(region ssa.Span) *csyntax.Var {
	for position, group := range proto.Groups(g.f.Params) {
		if g.f.Fills(g.f.Params[group.First], region) {
			param := g.out.Params[position]
			param.Offset = region.Start
			return param
		}
	}
	return nil
}

// movesOntoItself recognises the copy of such a parameter into the frame, where the frame's object is the parameter.
func (g *generator) movesOntoItself(v *ssa.Value) bool {
	return v.Op == ssa.MoveBytes && v.Args[1].Op == ssa.Param && g.f.IsOwnRegion(g.f.Params[v.Args[1].Imm])
}

// regionType guesses a type that covers a region, since a callee may write more than this function reads.
func (g *generator) regionType(region ssa.Span, members []*member) *ctype.Type {
	size := int(region.End - region.Start)
	if len(members) == 0 {
		return ctype.ArrayOf(ctype.CharType, size)
	}
	if m := members[0]; len(members) == 1 && m.canStartAt(region.Start) {
		if t := m.typeIn(int64(size)); t.Size == size {
			return t
		}
		if m.item != nil && !m.item.IsExtended() {
			return ctype.ArrayOf(m.item, (size+m.item.Size-1)/m.item.Size)
		}
	}
	record := g.types.NewStruct()
	record.Size = size
	for i, m := range members {
		end := region.End
		if i+1 < len(members) {
			end = members[i+1].offset
		}
		at := int(m.offset - region.Start)
		field := ctype.Field{Name: fmt.Sprintf("field_%x", at), Offset: at, Type: m.typeIn(end - m.offset)}
		record.Fields = append(record.Fields, field)
	}
	return record
}

// canStartAt reports whether m lies at an offset, or is an item of an array that could start there.
func (m *member) canStartAt(offset int64) bool {
	return m.offset == offset || m.isArray() && (m.offset-offset)%int64(m.item.Size) == 0
}

func (m *member) isArray() bool { return m.several && m.item != nil }

// extendedRoom is the most that an x87 number takes with its padding.
const extendedRoom = 16

// typeIn returns m's type, given the bytes up to the next member.
func (m *member) typeIn(room int64) *ctype.Type {
	bytes := ctype.ArrayOf(ctype.CharType, int(room))
	switch {
	case m.item == nil, int64(m.item.Size) > room:
		return bytes
	case m.item.IsExtended() && room < extendedRoom:
		return bytes
	case m.several && room >= 2*int64(m.item.Size) && !m.item.IsExtended():
		return ctype.ArrayOf(m.item, int(room)/m.item.Size)
	}
	return m.item
}

// absorbItems drops the members that are only items of an array before them.
func absorbItems(members []*member) []*member {
	var kept []*member
	for _, m := range members {
		if len(kept) == 0 {
			kept = append(kept, m)
			continue
		}
		switch last := kept[len(kept)-1]; {
		case last.startsArrayOf(m):
			last.item = m.item
			last.several = true
		case !last.holds(m):
			kept = append(kept, m)
		}
	}
	return kept
}

// maxArrayLead is how far into an array a loop may start, after its first items were set by one vector store.
const maxArrayLead = 16

// startsArrayOf reports whether m is the true start of the array that is walked from next on,
// as in `a[0] = 1; for (i = 1; ...) a[i] = ...`.
func (m *member) startsArrayOf(next *member) bool {
	if !next.isArray() || !next.canStartAt(m.offset) {
		return false
	}
	distance := next.offset - m.offset
	// An address that is only handed on takes the type of the items that follow it.
	if m.item == nil {
		return distance <= maxArrayLead
	}
	coversItems := m.item.IsInteger() && m.item.Size >= next.item.Size
	return !m.several && coversItems && distance < maxArrayLead
}

const (
	// An array that is handed on from more than two items and this many bytes into another is one of its own.
	arraySlack = 8
	// A wide access further than this into a buffer of bytes is to a variable after it.
	maxBufferHeader = 64
)

// holds reports whether next is a part of m, or one of its items.
func (m *member) holds(next *member) bool {
	if m.item == nil {
		return false
	}
	distance, size := next.offset-m.offset, int64(m.item.Size)
	if distance < size {
		return true
	}
	if !m.several || distance%size != 0 || !canBeItems(next.item, m.item) {
		return false
	}
	if next.escapes {
		isOwnArray := next.several && distance > 2*size+arraySlack
		return !isOwnArray
	}
	followsBuffer := size == 1 && next.item.Size > 1 && distance > maxBufferHeader
	return !followsBuffer
}

// canBeItems reports whether an access of type t, which is nil if there is none, can be to one or more items of an array.
func canBeItems(t, item *ctype.Type) bool {
	if t == nil || ctype.Same(t, item) {
		return true
	}
	return t.IsInteger() && item.IsInteger() && t.Size >= item.Size
}

// frameObject returns a pointer to the local that an offset is in, or nearest to, and the offset into that.
func (g *generator) frameObject(offset int64) (*csyntax.Expr, int64) {
	if len(g.frame) == 0 {
		anchor := &csyntax.Var{ID: "frame", Type: ctype.CharType, InFrame: true, InMemory: true, Offset: offset}
		g.frame = append(g.frame, anchor)
	}
	nearest := g.frame[0]
	for _, v := range g.frame {
		if v.Offset <= offset {
			nearest = v
		}
	}
	return g.addressOf(reference(nearest)), offset - nearest.Offset
}

// allocation writes an Alloca. One that takes the place of its last block remembers that in a local of its own.
func (g *generator) allocation(v *ssa.Value) *csyntax.Expr {
	pointer, size := g.pointerTo(ctype.VoidType), g.integer(v.Args[0]).Expr
	if !v.ReusesBlock() {
		return g.helper("alloca", pointer, size)
	}
	last := &csyntax.Var{ID: "last_block", Type: pointer, InMemory: true}
	g.prologue = append(g.prologue, &csyntax.Stmt{X: assign(reference(last), integerLiteral(0)), PC: g.f.Source.Entry()})
	return g.helper("alloca_again", pointer, size, g.addressOf(reference(last)))
}

func (g *generator) vaList() *csyntax.Expr {
	if g.arguments == nil {
		g.arguments = &csyntax.Var{ID: "ap", Type: &ctype.Type{Kind: ctype.Void, Name: "va_list"}}
	}
	return reference(g.arguments)
}
