package infer

import (
	"slices"

	"rea/internal/native/types/ctype"
)

// shapeRounds is how many pointers deep a finding travels, as from rows to rows[i] to rows[i][j].
const shapeRounds = 3

// settleShapes decides which pointers walk arrays, and spreads declared types along accesses.
func (t *Types) settleShapes() {
	for range shapeRounds {
		for _, c := range t.pointers {
			c = c.find()
			if c.declared != nil {
				spreadDeclared(c)
			} else if !c.array && c.itemSize() > 0 {
				c.mergeItems()
			}
		}
		for _, d := range t.derived {
			d.settle()
		}
	}
}

// mergeItems gives all the items of an array one type.
func (c *class) mergeItems() {
	items := slices.Clone(c.accesses) // merging may change the list
	for _, x := range items[1:] {
		unify(items[0].item, x.item)
	}
	c.find().array = true
}

// A derivation is a pointer computed from another, value = base + offset, whose relation is settled last.
type derivation struct {
	value, base *class
	offset      int64
}

// settle gives a derived pointer the type of its base when both can walk the same array.
func (d derivation) settle() {
	value, base := d.value.find(), d.base.find()
	switch {
	case value == base:
	case base.declared != nil:
		value.inheritItems(base.declared, d.offset)
	case walkOneArray(value, base, d.offset):
		unify(base, value)
	}
}

// inheritItems makes c, which lies offset bytes from a declared pointer, point to the same items, if it can.
func (c *class) inheritItems(declared *ctype.Type, offset int64) {
	item := declared.Elem
	if c.declared != nil || item == nil || item.Size <= 0 {
		return
	}
	for item.Kind == ctype.Array {
		item = item.Elem
	}
	own, size := c.itemSize(), int64(item.Size)
	agrees := own == 0 || own == size || item.IsRecord()
	if offset%size == 0 && agrees {
		c.declare(ctype.PointerTo(item, c.size))
	}
}

// walkOneArray tells value = base + offset within an array from the address of a field.
func walkOneArray(value, base *class, offset int64) bool {
	valueItem, baseItem := value.itemSize(), base.itemSize()
	valueWalks, baseWalks := value.stride > 0, base.stride > 0
	isWholeNumberOf := func(size int64) bool { return size > 0 && offset%size == 0 }
	switch {
	case offset == 0 && valueWalks:
		// for (p = base; ...; p++)
		return true
	case len(base.accesses) == 0 && valueWalks:
		// for (p = base + 1; ...; p++), where only p says what the items are
		return isWholeNumberOf(valueItem) || isWholeNumberOf(value.stride)
	case len(base.accesses) == 0:
		// p = c ? base : other
		return offset == 0 && valueItem > 0
	case len(value.accesses) == 0:
		// end = base + 10, which is only compared
		return isWholeNumberOf(baseItem) && baseWalks
	}
	// next = base + 1, where both are read alike
	return isWholeNumberOf(baseItem) && valueItem == baseItem && (baseWalks || valueWalks)
}

// spreadDeclared gives what is read through a declared pointer the type of its field.
func spreadDeclared(c *class) {
	if c.declared.Kind != ctype.Pointer {
		return
	}
	for _, x := range c.accesses {
		item := x.item.find()
		field := scalarAt(c.declared.Elem, x.offset, x.item.size)
		if field != nil && item.declared == nil {
			item.declare(field)
		}
	}
}

// scalarAt returns the scalar of the given size at an offset into an array of t, or nil.
func scalarAt(t *ctype.Type, offset int64, size int) *ctype.Type {
	if t.Size > 0 {
		offset = wrap(offset, int64(t.Size))
	}
	if t.Kind == ctype.Array {
		return scalarAt(t.Elem, offset, size)
	}
	if t.IsScalar() && offset == 0 && t.Size == size {
		return t
	}
	for _, f := range t.Fields {
		if at := offset - int64(f.Offset); at >= 0 && at < int64(f.Type.Size) {
			if found := scalarAt(f.Type, at, size); found != nil {
				return found
			}
		}
	}
	return nil
}

// wrap returns where an offset, which may be negative, falls within an item of an array.
func wrap(offset, itemSize int64) int64 { return (offset%itemSize + itemSize) % itemSize }

// itemSize returns the size of the items if c points to an array of scalars, or to one scalar. Otherwise it returns 0.
func (c *class) itemSize() int64 {
	if len(c.accesses) == 0 {
		return 0
	}
	first := c.accesses[0].item.find()
	scale, walks := c.indexed, c.stride > 0
	for _, x := range c.accesses {
		if !c.isAlike(x, first) {
			return 0
		}
		scale = gcd(scale, x.scale)
		walks = walks || x.scale > 0 || x.offset < 0
	}
	// Bytes are text or a buffer, however they are reached.
	if first.size == 1 {
		return 1
	}
	if c.indexesRecords(first, scale) || !walks && c.readsFields(first) {
		return 0
	}
	return int64(first.size)
}

// isAlike reports whether x can be to an item of the same array as first is.
func (c *class) isAlike(x access, first *class) bool {
	item, size := x.item.find(), int64(first.size)
	// With p = p->next, p is a node of a list.
	if item.size != first.size || x.offset%size != 0 || item == c {
		return false
	}
	// A pointer that steps over single items has an array, though some are only copied and so look like integers.
	if c.stride == size {
		return true
	}
	return item.float == first.float && (item.pointer == first.pointer || x.scale == size)
}

// indexesRecords recognises p[i].x and p[i].y: several items that fit in one step of the index.
// Floats stay an array, since they are more often the rows of a matrix.
func (c *class) indexesRecords(first *class, scale int64) bool {
	n := int64(len(c.accesses))
	stepsByRecord := gcd(scale, c.stride) == scale
	return n > 1 && n*int64(first.size) <= scale && stepsByRecord && !first.float
}

// minUnrolledItems is the number of like items at fixed offsets that make an array, such as the state of a hash.
const minUnrolledItems = 8

// readsFields recognises p->x and p->y among the accesses of a pointer that never moves.
func (c *class) readsFields(first *class) bool {
	if len(c.accesses) == 1 {
		return c.accesses[0].offset != 0 // *p is a plain scalar
	}
	// Several floats are a vector: v[0], v[1], v[2].
	return !first.float && len(c.accesses) < minUnrolledItems
}
