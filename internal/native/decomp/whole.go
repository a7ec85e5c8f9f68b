package decomp

import (
	"fmt"
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/tidy"
	"rea/internal/native/types/ctype"
)

// SSA has a record or a 16-byte number as several Scalars.
// This file writes each as a part of its C value, and joins them again.

// halfHelpers names the helpers that split and join a 16-byte number.
type halfHelpers struct{ low, high, join string }

func halvesOf(t *ctype.Type) halfHelpers {
	if t.Kind == ctype.Float {
		return halfHelpers{csyntax.QuadLow, csyntax.QuadHigh, csyntax.QuadJoin}
	}
	return halfHelpers{csyntax.IntLow, csyntax.IntHigh, csyntax.IntJoin}
}

// needsAddress reports whether the parts of a Whole are reached through its address.
func needsAddress(w *proto.Whole) bool { return w.Form == proto.Address || w.Form == proto.Chunks }

// partOf returns the Scalar s of a whole value.
func (g *generator) partOf(whole *csyntax.Expr, s proto.Scalar) *csyntax.Expr {
	switch s.Whole.Form {
	case proto.Address:
		return g.addressOf(whole)
	case proto.Halves:
		names := halvesOf(whole.Type)
		if s.At == 0 {
			return g.helper(names.low, s.Type, whole)
		}
		return g.helper(names.high, s.Type, whole)
	case proto.Members:
		return g.descend(whole, path{Sum: ssa.Sum{Offset: int64(s.At)}}, (*ctype.Type).IsScalar)
	}
	pointer := cast(g.pointerTo(s.Type), g.addressOf(whole))
	// A chunk starts at a multiple of its size.
	return subscript(s.Type, pointer, integerLiteral(int64(s.At/s.Size)))
}

// join returns the whole value whose Scalars have the given values.
func (g *generator) join(scalars []proto.Scalar, values []*ssa.Value) *csyntax.Expr {
	whole := scalars[0].Whole
	if whole.Form == proto.Address {
		return g.objectAt(values[0], whole.Type)
	}
	parts := make([]*csyntax.Expr, len(values))
	for i, v := range values {
		parts[i] = g.converted(v, scalars[i].Type)
	}
	if original := g.takenApart(scalars, parts); original != nil {
		return original
	}
	switch whole.Form {
	case proto.Halves:
		return g.helper(halvesOf(whole.Type).join, whole.Type, parts[1], parts[0])
	case proto.Members:
		literal := &csyntax.Expr{Kind: csyntax.Literal, Type: whole.Type}
		for i, s := range scalars {
			literal.Args = append(literal.Args, initialiser(s.Designator, s, parts[i]))
		}
		return literal
	}
	literal := &csyntax.Expr{Kind: csyntax.Literal, Type: chunkUnion(scalars)}
	for i, s := range scalars {
		literal.Args = append(literal.Args, initialiser(".chunks."+chunkName(s), s, parts[i]))
	}
	return fieldOf(literal, literal.Type.Fields[0])
}

func initialiser(designator string, s proto.Scalar, value *csyntax.Expr) *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Initialiser, Text: designator, Type: s.Type, Value: uint64(s.At), X: value}
}

// objectAt returns the object of type t that a value points to.
func (g *generator) objectAt(address *ssa.Value, t *ctype.Type) *csyntax.Expr {
	want := g.pointerTo(t)
	pointer := g.as(address, want)
	if !ctype.Same(g.decayed(pointer), want) {
		pointer = plainCast(want, pointer)
	}
	return g.dereference(pointer)
}

// takenApart returns the value of which the parts are just the Scalars in order, so that {p->x, p->y} reads *p.
// Otherwise it returns nil.
func (g *generator) takenApart(scalars []proto.Scalar, parts []*csyntax.Expr) *csyntax.Expr {
	want := scalars[0].Whole.Type
	for e := g.holderOf(parts[0]); e != nil; e = g.holderOf(e) {
		// A signed __int128 serves for an unsigned one.
		sameWideKind := e.Type.IsWide() && want.IsWide() && e.Type.Kind == want.Kind
		serves := ctype.Same(e.Type, want) || sameWideKind
		if !serves || e.HasEffects() {
			continue
		}
		expected := func(s proto.Scalar, part *csyntax.Expr) bool { return csyntax.Equal(g.partOf(e, s), part) }
		if slices.EqualFunc(scalars, parts, expected) {
			return e
		}
	}
	return nil
}

// holderOf undoes one step of partOf, or returns nil.
func (g *generator) holderOf(part *csyntax.Expr) *csyntax.Expr {
	switch {
	case part.Kind == csyntax.Member && part.Op == "->":
		return g.dereference(part.X)
	case part.Kind == csyntax.Call && len(part.Args) == 1:
		return part.Args[0]
	case part.Kind == csyntax.Member, part.Kind == csyntax.Index, part.Kind == csyntax.Cast, isPrefix(part, "&"):
		return part.X
	}
	return nil
}

func chunkName(s proto.Scalar) string { return fmt.Sprintf("at_%x", s.At) }

// chunkUnion returns the type through which a record is made from runs of its bytes. Its name
// spells the record and the runs, so that every function agrees on it.
func chunkUnion(scalars []proto.Scalar) *ctype.Type {
	t := scalars[0].Whole.Type
	chunks := &ctype.Type{Kind: ctype.Struct, Name: t.Name + "_chunks", Size: t.Size}
	for _, s := range scalars {
		chunks.Name += fmt.Sprintf("_%x", s.At)
		chunks.Fields = append(chunks.Fields, ctype.Field{Name: chunkName(s), Offset: s.At, Type: s.Type})
	}
	fields := []ctype.Field{{Name: "value", Type: t}, {Name: "chunks", Type: chunks}}
	return &ctype.Type{Kind: ctype.Union, Name: "from_" + chunks.Name, Size: t.Size, Fields: fields}
}

// forwardWholes nests the calls that give whole values in the statements that use them.
func (g *generator) forwardWholes(blocks []*block) {
	var mentions map[*csyntax.Var]int // counted when first wanted, since most functions have no such call
	uses := func(v *csyntax.Var) int {
		if mentions == nil {
			mentions = countMentions(blocks)
		}
		return mentions[v]
	}
	for _, b := range blocks {
		b.code = tidy.ForwardWholes(b.code, uses)
	}
}

func countMentions(blocks []*block) map[*csyntax.Var]int {
	mentions := map[*csyntax.Var]int{}
	count := func(e *csyntax.Expr) { mentions[e.Var]++ }
	for _, b := range blocks {
		b.test.Walk(count)
		csyntax.WalkExprs(b.code, count)
	}
	return mentions
}
