package infer

import (
	"cmp"
	"slices"

	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// A class is a set of values that are taken to have one type.
type class struct {
	parent  *class
	size    int
	pointer bool
	float   bool
	number  bool   // used in arithmetic that makes no sense on a pointer
	text    bool   // a byte that meets a character
	sign    int    // votes for signed, less those for unsigned
	name    string // of the library parameter that it is passed as

	declared *ctype.Type
	// For a pointer: how it is dereferenced, the step by which it moves, and a call through it.
	accesses []access
	stride   int64
	indexed  int64 // the part of stride that comes from indexing
	call     *ssa.Value
	moved    bool // an offset is added to it, or made it
	array    bool // its accesses have been found to be items of one type

	built    *ctype.Type
	building bool // set while its items are built, so that a pointer to itself ends
}

// An access is a load or a store at pointer + scale*index + offset.
type access struct {
	offset, scale int64
	item          *class
	count         int
}

func (x access) size() int64 { return int64(x.item.size) }

func (x access) end() int64 { return x.offset + x.size() }

// find returns the class that c has been merged into.
func (c *class) find() *class {
	for c.parent != nil {
		if c.parent.parent != nil {
			c.parent = c.parent.parent
		}
		c = c.parent
	}
	return c
}

// maxAccesses keeps a pointer with thousands of offsets from making inference quadratic.
const maxAccesses = 256

// unify merges two classes, and the items that they point to. Classes that conflict stay apart.
func unify(a, b *class) {
	work := [][2]*class{{a, b}}
	for len(work) > 0 {
		pair := work[len(work)-1]
		work = work[:len(work)-1]
		kept, merged := pair[0].find(), pair[1].find()
		if kept == merged || kept.conflictsWith(merged) {
			continue
		}
		if len(kept.accesses) < len(merged.accesses) {
			kept, merged = merged, kept
		}
		merged.parent = kept
		kept.takeFacts(merged)
		for _, x := range merged.accesses {
			if same := kept.record(x); same != nil {
				work = append(work, [2]*class{same, x.item})
			}
		}
		merged.accesses = nil
	}
}

// conflictsWith reports whether no one C type could serve both classes.
func (c *class) conflictsWith(other *class) bool {
	declaredApart := c.declared != nil && other.declared != nil && !ctype.Same(c.declared, other.declared)
	floatAndPointer := c.float && other.pointer || c.pointer && other.float
	return c.size != other.size || declaredApart || floatAndPointer
}

// takeFacts adds all that is known of other, but for its accesses.
func (c *class) takeFacts(other *class) {
	c.pointer = c.pointer || other.pointer
	c.float = c.float || other.float
	c.number = c.number || other.number
	c.text = c.text || other.text
	c.moved = c.moved || other.moved
	c.sign += other.sign
	c.stride = gcd(c.stride, other.stride)
	c.indexed = gcd(c.indexed, other.indexed)
	c.array = false // the new accesses may not be alike
	c.declared = cmp.Or(c.declared, other.declared)
	c.call = cmp.Or(c.call, other.call)
	c.name = cmp.Or(c.name, other.name)
}

func (c *class) declare(t *ctype.Type) {
	c.declared = t
	c.pointer = t.Kind == ctype.Pointer
	c.float = t.Kind == ctype.Float
}

// record adds an access, and returns the item of an earlier one to the same place.
func (c *class) record(x access) *class {
	i := slices.IndexFunc(c.accesses, func(y access) bool { return y.offset == x.offset && y.size() == x.size() })
	if i < 0 {
		if len(c.accesses) < maxAccesses {
			c.accesses = append(c.accesses, x)
		}
		return nil
	}
	c.accesses[i].count += x.count
	c.accesses[i].scale = gcd(c.accesses[i].scale, x.scale)
	return c.accesses[i].item
}

// access notes that c points to item. Two items at one place have one type.
func (c *class) access(offset, scale int64, item *class) {
	c = c.find()
	c.pointer = true
	same := c.record(access{offset: offset, scale: scale, item: item, count: 1})
	if same != nil {
		unify(same, item)
	}
}

// hasAccess reports whether some access through c passes test.
func (c *class) hasAccess(test func(access) bool) bool { return slices.ContainsFunc(c.accesses, test) }

// isOnlyIndexed reports whether c moves by p + i alone, if at all, and never steps as in p++.
func (c *class) isOnlyIndexed() bool { return c.stride == c.indexed }

// gcd returns the greatest common divisor, which is never negative. A 0 stands for no step, and leaves the other.
func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
