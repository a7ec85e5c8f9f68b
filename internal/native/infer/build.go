package infer

import (
	"slices"

	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// Of returns the type of a variable that holds v.
func (t *Types) Of(v *ssa.Value) *ctype.Type { return t.build(t.of(v)) }

// Result returns the type of the function's one result.
func (t *Types) Result() *ctype.Type { return t.build(t.result.find()) }

// Object returns the type of the items at an address, or nil when nothing
// reads or writes them here, and whether there seem to be several.
func (t *Types) Object(address *ssa.Value) (item *ctype.Type, several bool) {
	c := t.of(address)
	pointer := t.build(c)
	if pointer.Kind != ctype.Pointer || pointer.Elem.Size == 0 {
		return nil, c.stride > 0
	}
	reachesAnother := func(x access) bool { return x.scale > 0 || x.offset < 0 || x.offset >= int64(pointer.Elem.Size) }
	return pointer.Elem, c.stride > 0 || c.hasAccess(reachesAnother)
}

// build returns c's type, which it makes once.
func (t *Types) build(c *class) *ctype.Type {
	isFloat := c.float && !c.pointer && c.size >= ctype.Float32.Size
	switch {
	case c.built != nil:
	case c.building:
		return t.pointerTo(ctype.VoidType)
	case c.declared != nil:
		c.built = c.declared
	case isFloat, c.size == ctype.Extended.Size:
		c.built = ctype.FloatOf(c.size)
	case c.pointer && c.size == t.word:
		t.buildPointer(c)
	default:
		c.built = t.integerType(c)
	}
	return c.built
}

// intSize is the size of an int on every platform.
const intSize = 4

// integerType counts c's votes.
func (t *Types) integerType(c *class) *ctype.Type {
	isText := c.text && c.sign > needsUnsigned
	isSignedByte := c.sign >= 0 && t.facts.SignedChar
	switch {
	case c.size == 1 && (isText || isSignedByte):
		return ctype.CharType
	case c.sign == 0:
		// Programs use int where the sign does not matter, but narrow types mostly for flags and raw data.
		return ctype.Integer(c.size, c.size >= intSize)
	}
	return ctype.Integer(c.size, c.sign > 0)
}

func (t *Types) buildPointer(c *class) {
	c.building = true
	if len(c.accesses) == 0 {
		c.built = t.pointerTo(t.unseenItem(c))
		return
	}
	if item := c.arrayItem(); item != nil {
		c.built = t.pointerTo(t.build(item))
		return
	}
	// The pointer is set before the fields are, so that a field can point to its own struct.
	record := t.NewStruct()
	c.built = t.pointerTo(record)
	t.layOut(c, record)
}

// unseenItem returns what c points to, when nothing reads or writes through it.
func (t *Types) unseenItem(c *class) *ctype.Type {
	switch {
	case c.call != nil:
		return t.CallType(c.call)
	case c.stride == 2, c.stride == 4, c.stride == 8:
		return ctype.Integer(int(c.stride), true)
	case c.stride > 0, c.moved:
		return ctype.CharType // C has no arithmetic on void *
	}
	return ctype.VoidType
}

// arrayItem returns the class of the items that c points to, or nil if it points to a struct.
func (c *class) arrayItem() *class {
	if c.itemSize() > 0 {
		return c.accesses[0].item.find()
	}
	if item := c.unrolledItem(); item != nil {
		return item
	}
	return c.narrowestItem()
}

// minUnrolled is the fewest like accesses that are taken for an unrolled loop.
const minUnrolled = 3

// unrolledItem recognises a loop that reads p[0], p[1], p[2] and so on up to its step, and has
// just one access of another size. It returns their item, or nil.
func (c *class) unrolledItem() *class {
	if c.stride <= 0 {
		return nil
	}
	// With one odd access, one of the first two is of the usual kind.
	for _, x := range c.accesses[:min(len(c.accesses), 2)] {
		alike := 0
		for _, y := range c.accesses {
			if y.size() == x.size() && !y.item.find().pointer {
				alike++
			}
		}
		coversStep := int64(alike)*x.size() >= c.stride
		if alike >= minUnrolled && alike == len(c.accesses)-1 && coversStep {
			return x.item.find()
		}
	}
	return nil
}

// minInlineBuffer is the least size of a char array that starts a struct.
const minInlineBuffer = 8

// narrowestItem returns the narrowest item of an array that is also read in wider
// pieces, as vector code and unrolled copies do, or nil.
func (c *class) narrowestItem() *class {
	// With p = p->next, p is a node of a list.
	if c.hasAccess(func(x access) bool { return x.item.find() == c }) {
		return nil
	}
	narrowest := slices.MinFunc(c.accesses, func(a, b access) int { return a.item.size - b.item.size })
	size := narrowest.size()
	// A struct has some field past its start.
	if !c.hasAccess(func(x access) bool { return x.offset > 0 }) {
		return narrowest.item.find()
	}
	// struct { char name[16]; int length; }, read as p->name[i] and p->length.
	isLaterField := func(x access) bool { return x.offset >= minInlineBuffer && x.size() > size }
	if size == 1 && c.isOnlyIndexed() && c.hasAccess(isLaterField) {
		return nil
	}
	stepsByItem := c.stride > 0 && c.stride <= size
	indexesItems := c.hasAccess(func(x access) bool { return x.scale == size && x.offset <= size })
	isReadWider := c.hasAccess(func(x access) bool {
		return x.size() > size && x.offset <= narrowest.offset && narrowest.offset < x.end()
	})
	if stepsByItem || indexesItems && (isReadWider || c.stride > 0) {
		return narrowest.item.find()
	}
	return nil
}
