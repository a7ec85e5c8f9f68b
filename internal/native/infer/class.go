// Package infer gives C types to a function's values. A wrong guess costs a
// cast, never a wrong result: the printer converts wherever types disagree.
package infer

import (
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
	number  bool // used in arithmetic that makes no sense on a pointer
	text    bool
	sign    int // votes for signed, less those for unsigned
	name    string

	declared *ctype.Type
	// For a pointer: how it is dereferenced, the step by which it moves, and a call through it.
	accesses []access
	stride   int64
	indexed  int64 // the part of stride that comes from indexing
	call     *ssa.Value
	moved    bool // an offset is added to it, or made it
	array    bool // its accesses have been found to be items of one type

	built    *ctype.Type
	building bool
}

// An access is a load or a store at pointer + scale*index + offset.
type access struct {
	offset, scale int64
	item          *class
	count         int
}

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

// unify merges two classes, and the items that they point to.
func unify(a, b *class) {
	work := [][2]*class{{a, b}}
	for len(work) > 0 {
		a, b = work[len(work)-1][0].find(), work[len(work)-1][1].find()
		work = work[:len(work)-1]
		if a == b || a.size != b.size || a.declared != nil && b.declared != nil && !ctype.Same(a.declared, b.declared) ||
			a.float && b.pointer || a.pointer && b.float {
			continue
		}
		if len(a.accesses) < len(b.accesses) {
			a, b = b, a
		}
		b.parent = a
		a.pointer, a.float, a.number, a.text = a.pointer || b.pointer, a.float || b.float, a.number || b.number, a.text || b.text
		a.moved = a.moved || b.moved
		a.sign, a.stride, a.array = a.sign+b.sign, gcd(a.stride, b.stride), false
		if a.indexed = gcd(a.indexed, b.indexed); a.declared == nil {
			a.declared = b.declared
		}
		if a.call == nil {
			a.call = b.call
		}
		if a.name == "" {
			a.name = b.name
		}
		for _, x := range b.accesses {
			if same := a.record(x); same != nil {
				work = append(work, [2]*class{same, x.item})
			}
		}
		b.accesses = nil
	}
}

// record adds an access, and returns the item of an earlier one to the same place.
func (c *class) record(x access) *class {
	i := slices.IndexFunc(c.accesses, func(y access) bool { return y.offset == x.offset && y.item.size == x.item.size })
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

func (c *class) access(offset, scale int64, item *class) {
	c = c.find()
	c.pointer = true
	if same := c.record(access{offset, scale, item, 1}); same != nil {
		unify(same, item)
	}
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
