package infer

import (
	"cmp"
	"fmt"
	"slices"

	"rea/internal/native/types/ctype"
)

const (
	// maxStruct bounds an inferred struct; a larger offset is not taken for a field.
	maxStruct = 1 << 20
	// maxAlignment is the most that any CPU asks of a scalar.
	maxAlignment = 16
	// extendedMantissa is the bytes of an x87 number before its exponent, which is padded to a word.
	extendedMantissa = 8
)

// NewStruct returns an empty struct of this function.
func (t *Types) NewStruct() *ctype.Type {
	record := &ctype.Type{Kind: ctype.Struct, Name: fmt.Sprintf("%s_%d", t.facts.Tag, len(t.Structs)+1)}
	t.Structs = append(t.Structs, record)
	return record
}

// layOut gives record a field for each access through c.
func (t *Types) layOut(c *class, record *ctype.Type) {
	period := c.period()
	fields := c.fields(period)
	record.Size = max(int(period), 1)
	align := 1
	for i, x := range fields {
		field := ctype.Field{Name: fmt.Sprintf("field_%x", x.offset), Offset: int(x.offset), Type: t.build(x.item.find())}
		size := x.item.size
		if size == ctype.Extended.Size {
			size = extendedMantissa + t.word
		}
		align = max(align, alignmentOf(size))
		// A field that is indexed, as in p->items[i], is an array that runs up to the next field.
		isIndexed := x.scale > 0 && x.scale%x.size() == 0
		if isIndexed && size == x.item.size {
			n := 1
			if i+1 < len(fields) {
				n = int(fields[i+1].offset-x.offset) / size
			}
			field.Type = ctype.ArrayOf(field.Type, n)
			size *= n
		}
		record.Fields = append(record.Fields, field)
		record.Size = max(record.Size, field.Offset+size)
	}
	if period == 0 {
		record.Size = (record.Size + align - 1) / align * align
	}
}

// alignmentOf returns the largest power of two that divides a scalar's size.
func alignmentOf(size int) int { return min(size&-size, maxAlignment) }

const (
	// An indexed access within this many steps of the start is to p[i] or p[i + 1].
	// One further on is to an array inside the struct.
	nearSteps = 2
	// A fixed access this many steps from the start is to a field that follows such an array.
	farSteps = 3
)

// period returns the size of the struct, if c walks an array of them, or else 0.
func (c *class) period() int64 {
	period := c.stride
	for _, x := range c.accesses {
		if x.scale > x.size() && x.offset < nearSteps*x.scale {
			period = gcd(period, x.scale)
		}
	}
	// struct { struct pair items[8]; int count; } is one struct, not an array of pairs.
	hasFieldBeyond := c.isOnlyIndexed() &&
		c.hasAccess(func(x access) bool { return x.scale == 0 && x.offset >= farSteps*period })
	leavesNoRoom := c.hasAccess(func(x access) bool { return x.size() >= period })
	if hasFieldBeyond || leavesNoRoom || period > maxStruct {
		return 0
	}
	return period
}

// fields returns the accesses that become fields, by offset. With a period, p[1].x counts as p->x.
func (c *class) fields(period int64) []access {
	accesses := slices.Clone(c.accesses)
	limit := int64(maxStruct)
	if period > 0 {
		limit = period
		for i := range accesses {
			accesses[i].offset = wrap(accesses[i].offset, period)
			accesses[i].scale %= period
		}
	}
	// Of two that overlap, the one with more uses for each byte is the field. A wide one often copies several.
	slices.SortStableFunc(accesses, func(a, b access) int {
		return cmp.Or(b.count*a.item.size-a.count*b.item.size, cmp.Compare(a.offset, b.offset))
	})
	var kept []access
	for _, x := range accesses {
		overlaps := func(y access) bool { return x.offset < y.end() && y.offset < x.end() }
		if x.offset >= 0 && x.end() <= limit && !slices.ContainsFunc(kept, overlaps) {
			kept = append(kept, x)
		}
	}
	slices.SortFunc(kept, func(a, b access) int { return cmp.Compare(a.offset, b.offset) })
	return kept
}
