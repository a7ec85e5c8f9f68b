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
	several bool
	escapes bool
}

// layOutFrame makes a local of each region of the frame: a scalar or an array
// when it holds one thing, else a struct, so that its parts stay side by side.
func (g *generator) layOutFrame() {
	members := map[*ssa.Value]*member{}
	g.f.Each(func(v *ssa.Value) {
		for i, a := range v.Args {
			if a.Op != ssa.Local {
				continue
			}
			if members[a] == nil {
				item, several := g.types.Object(a)
				members[a] = &member{offset: a.Int(), item: item, several: several}
			}
			m := members[a]
			m.escapes = m.escapes || (i > 0 || v.Op != ir.Load && v.Op != ir.Store) && !v.Op.IsCompare()
		}
	})
	all := make([]*member, 0, len(members))
	for _, m := range members {
		if m.item != nil || m.escapes {
			all = append(all, m)
		}
	}
	slices.SortFunc(all, func(a, b *member) int { return cmp.Compare(a.offset, b.offset) })
	for _, region := range g.f.Frame.Regions {
		if param := g.paramFilling(region); param != nil {
			g.frame = append(g.frame, param)
			continue
		}
		inside := slices.DeleteFunc(slices.Clone(all), func(m *member) bool { return m.offset < region.Start || m.offset >= region.End })
		v := &csyntax.Var{ID: fmt.Sprintf("local_%x", -region.Start), InFrame: true, InMemory: true, Offset: region.Start}
		if region.Start >= 0 {
			v.ID = fmt.Sprintf("stack_%x", region.Start)
		}
		if local := g.localAt(region.Start); local != nil && int64(local.Type.Size) == region.End-region.Start {
			v.Name, v.Type = local.Name, local.Type
		} else {
			v.Type = g.regionType(region, inside)
		}
		if _, t := g.notes.Variable(g.f.Source.Entry(), v.ID); t != nil && int64(t.Size) >= region.End-region.Start {
			v.Type = t
		}
		g.frame = append(g.frame, v)
	}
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

func (g *generator) regionType(region ssa.Span, members []*member) *ctype.Type {
	members = absorbItems(members)
	if len(members) == 0 {
		return ctype.ArrayOf(ctype.CharType, int(region.End-region.Start))
	}
	if m := members[0]; len(members) == 1 && (m.offset == region.Start || m.several && m.item != nil && (m.offset-region.Start)%int64(m.item.Size) == 0) {
		// The type must cover the region, since a callee may write more than this function reads.
		if t := memberType(m, region.End-region.Start); int64(t.Size) == region.End-region.Start {
			return t
		}
		if m.item != nil && m.item.Size != 10 {
			return ctype.ArrayOf(m.item, int(region.End-region.Start+int64(m.item.Size)-1)/m.item.Size)
		}
	}
	record := g.types.NewStruct()
	record.Size = int(region.End - region.Start)
	for i, m := range members {
		end := region.End
		if i+1 < len(members) {
			end = members[i+1].offset
		}
		at := int(m.offset - region.Start)
		record.Fields = append(record.Fields, ctype.Field{Name: fmt.Sprintf("field_%x", at), Offset: at, Type: memberType(m, end-m.offset)})
	}
	return record
}

// absorbItems drops the members that are only items of an array before them.
func absorbItems(members []*member) []*member {
	var kept []*member
	for _, m := range members {
		if len(kept) == 0 {
			kept = append(kept, m)
			continue
		}
		last := kept[len(kept)-1]
		if last.item == nil {
			// An address that is only handed on takes the type of the items that follow it.
			if m.item != nil && m.several && m.offset-last.offset <= 16 && (m.offset-last.offset)%int64(m.item.Size) == 0 {
				last.item, last.several = m.item, true
			} else {
				kept = append(kept, m)
			}
			continue
		}
		distance, size := m.offset-last.offset, int64(last.item.Size)
		alike := m.item != nil && ctype.Same(m.item, last.item) || m.item == nil || m.item.IsInteger() && last.item.IsInteger() && m.item.Size >= last.item.Size
		switch {
		case m.several && m.item != nil && !last.several && distance < 16 && distance%int64(m.item.Size) == 0 && last.item.Size >= m.item.Size && last.item.IsInteger():
			last.item, last.several = m.item, true
		case distance < size:
		case !last.several || !alike || distance%size != 0 || m.escapes && m.several && distance > 2*size+8 || !m.escapes && size == 1 && m.item.Size > 1 && distance > 64:
			kept = append(kept, m)
		}
	}
	return kept
}

func memberType(m *member, room int64) *ctype.Type {
	switch {
	case m.item == nil || int64(m.item.Size) > room || m.item.Size == 10 && room < 16:
		return ctype.ArrayOf(ctype.CharType, int(room))
	case m.several && room >= 2*int64(m.item.Size) && m.item.Size != 10:
		return ctype.ArrayOf(m.item, int(room)/m.item.Size)
	}
	return m.item
}

// frameObject returns a pointer to the local that an offset is in, or nearest to.
func (g *generator) frameObject(offset int64) (*csyntax.Expr, int64) {
	if len(g.frame) == 0 {
		g.frame = append(g.frame, &csyntax.Var{ID: "frame", Type: ctype.CharType, InFrame: true, InMemory: true, Offset: offset})
	}
	nearest := g.frame[0]
	for _, v := range g.frame {
		if v.Offset <= offset {
			nearest = v
		}
	}
	return g.addressOf(reference(nearest)), offset - nearest.Offset
}

func (g *generator) vaList() *csyntax.Expr {
	if g.arguments == nil {
		g.arguments = &csyntax.Var{ID: "ap", Type: &ctype.Type{Kind: ctype.Void, Name: "va_list"}}
	}
	return reference(g.arguments)
}
