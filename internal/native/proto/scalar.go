package proto

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"rea/internal/native/abi"
	"rea/internal/native/types/ctype"
)

// A Scalar is one IR value's worth of an argument or a result. Most arguments are one
// Scalar. A record or a 16-byte number is split into several here, and joined again when C is written.
type Scalar struct {
	abi.Slot
	// Unused marks a slot that only keeps later ones in their places.
	Unused bool
	// Unread marks a declared parameter that the function's code never reads, so a caller need not set it.
	Unread  bool
	Pointee Pointee
	// Whole is the value that this is a part of, starting at its byte At. It is nil for an ordinary argument.
	Whole *Whole
	At    int
	// Designator names a part that is a member, as in ".corner.x".
	Designator string
	// Room is the size of the results that a Go function leaves at this place on the stack, if they are too many
	// to list. The parameter is then their address.
	Room int
}

// A Whole is an argument or a result that no IR value can hold.
type Whole struct {
	abi.Slot
	Form Form
	// IsResult marks a result in memory, whose address is among the parameters.
	IsResult bool
}

// A Form is a way to split a Whole.
type Form uint8

// The forms.
const (
	Members Form = iota // one Scalar for each member of a small struct
	Chunks              // runs of bytes, where members overlap, are bit fields or are too many
	Halves              // the low and the high 8 bytes of __int128 or of a Quad
	Address             // one pointer to the value, which stays in memory
)

// InPlace reports whether s is the address of a value that itself lies among the stack arguments.
func (s Scalar) InPlace() bool { return s.IsAddress() && !s.Whole.ByReference }

// IsAddress reports whether s is the address of a Whole.
func (s Scalar) IsAddress() bool { return s.Whole != nil && s.Whole.Form == Address }

// IsResultAddress reports whether s says where a result is to go.
func (s Scalar) IsResultAddress() bool { return s.Whole != nil && s.Whole.IsResult }

// IsError reports whether the result s is the error that a Swift function throws, which is 0 if there is none.
func (s Scalar) IsError() bool { return s.Type == nil && s.Name == abi.ThrownError.String() }

// StackEnd returns the offset just past a slot on the stack.
func (s Scalar) StackEnd() int { return s.Offset() + s.Pieces[0].Size }

// Place returns the slot of the whole argument that s is, or is a part of.
func (s Scalar) Place() abi.Slot {
	if s.Whole != nil {
		return s.Whole.Slot
	}
	return s.Slot
}

// A Group is the Scalars of one argument as C has it: those from First up to End.
type Group struct{ First, End int }

// Groups yields each argument's position in C and its Scalars. The address of a result is no argument.
func Groups(scalars []Scalar) iter.Seq2[int, Group] {
	return func(yield func(int, Group) bool) {
		position := 0
		for end := 0; end < len(scalars); {
			first, whole := end, scalars[end].Whole
			end++
			for whole != nil && end < len(scalars) && scalars[end].Whole == whole {
				end++
			}
			if scalars[first].IsResultAddress() {
				continue
			}
			if !yield(position, Group{first, end}) {
				return
			}
			position++
		}
	}
}

// CountArguments returns how many arguments C has for the Scalars.
func CountArguments(scalars []Scalar) (n int) {
	for range Groups(scalars) {
		n++
	}
	return n
}

// Attribute returns how C spells the convention of a function with these parameters. See abi.Convention.Attribute.
func Attribute(conv *abi.Convention, params []Scalar, pops int) string {
	if !conv.CalleesMayPop && len(conv.ExtraFloatArgs) == 0 {
		return ""
	}
	slots := make([]abi.Slot, len(params))
	for i, p := range params {
		slots[i] = p.Slot
	}
	return conv.Attribute(slots, pops)
}

// After returns a Placer that stands after the given arguments.
func After(conv *abi.Convention, taken []Scalar) abi.Placer {
	placer := conv.Placer()
	for _, s := range taken {
		placer.Skip(s.Place())
	}
	return placer
}

const (
	// largestSplitOnStack is the size above which a record on the stack reads better as an object than as a list of members.
	largestSplitOnStack = 16
	mostMembers         = 8
)

// Split returns the Scalars of a slot that has a type.
func Split(slot abi.Slot, word int) []Scalar {
	t := slot.Type
	switch {
	case slot.ByReference, slot.IsStack() && t.Size > largestSplitOnStack:
		address := abi.Slot{Pieces: slot.Pieces, Size: word, Type: ctype.PointerTo(t, word)}
		return []Scalar{{Slot: address, Whole: &Whole{Slot: slot, Form: Address}}}
	case t.IsWide():
		half := ctype.Integer(8, false)
		return partsOf(&Whole{Slot: slot, Form: Halves}, []ctype.Field{{Type: half}, {Offset: 8, Type: half}})
	case t.IsScalar():
		return []Scalar{{Slot: slot}}
	}
	leaves := t.Leaves()
	if areSeparate(leaves) {
		return partsOf(&Whole{Slot: slot, Form: Members}, leaves)
	}
	return partsOf(&Whole{Slot: slot, Form: Chunks}, chunks(slot, leaves, word))
}

func partsOf(whole *Whole, parts []ctype.Field) []Scalar {
	scalars := make([]Scalar, len(parts))
	for i, f := range parts {
		part := whole.Part(f.Offset, f.Type.Size)
		part.Type, part.Float = f.Type, f.Type.Kind == ctype.Float
		scalars[i] = Scalar{Slot: part, Whole: whole, At: f.Offset, Designator: f.Name}
	}
	return scalars
}

// areSeparate reports whether each leaf is a named, aligned member that an IR value can hold.
func areSeparate(leaves []ctype.Field) bool {
	end := 0
	for _, leaf := range leaves {
		aligned := leaf.Offset%min(leaf.Type.Size, 4) == 0
		if leaf.Name == "" || leaf.Type.IsWide() || leaf.Offset < end || !aligned || straddlesRegisters(leaf) {
			return false
		}
		end = leaf.Offset + leaf.Type.Size
	}
	return len(leaves) <= mostMembers
}

func straddlesRegisters(leaf ctype.Field) bool { return leaf.Type.Size == 8 && leaf.Offset%8 != 0 }

// chunks covers a record's bytes with integers, leaving out those that are only padding.
func chunks(slot abi.Slot, leaves []ctype.Field, word int) (parts []ctype.Field) {
	for _, piece := range slot.Pieces {
		for at, end := piece.At, piece.At+piece.Size; at < end; {
			size := min(1<<(bits.Len(uint(end-at))-1), word)
			overlaps := func(leaf ctype.Field) bool { return leaf.Offset < at+size && at < leaf.Offset+leaf.Type.Size }
			if slices.ContainsFunc(leaves, overlaps) {
				parts = append(parts, ctype.Field{Offset: at, Type: ctype.Integer(size, false)})
			}
			at += size
		}
	}
	return parts
}

// QuadIn returns the halves of a Quad in a float register.
func QuadIn(float abi.Slot) []Scalar {
	slot := abi.InPair(float.Reg(), abi.Upper(float.Reg()), ctype.Quad.Size)
	slot.Type, slot.Float = ctype.Quad, true
	return Split(slot, 0)
}

// Bytes returns the type of a struct of which only the size is known. Its name says all there is to it, so every function agrees.
func Bytes(size int) *ctype.Type {
	t := &ctype.Type{Kind: ctype.Struct, Name: fmt.Sprintf("bytes_%d", size), Size: size}
	t.Fields = []ctype.Field{{Name: "bytes", Type: ctype.ArrayOf(ctype.CharType, size)}}
	return t
}

// IsBytes reports whether t is such a type.
func IsBytes(t *ctype.Type) bool {
	return t.Kind == ctype.Struct && t.Name == fmt.Sprintf("bytes_%d", t.Size)
}

// RecordAt returns the Scalar of a record among the stack arguments, of which only the size is known.
func RecordAt(offset, size, word int) []Scalar {
	slot := abi.OnStack(offset, size)
	slot.Type = Bytes(size)
	address := abi.Slot{Pieces: slot.Pieces, Size: word}
	return []Scalar{{Slot: address, Whole: &Whole{Slot: slot, Form: Address}}}
}
