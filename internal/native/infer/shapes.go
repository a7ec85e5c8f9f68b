package infer

import (
	"cmp"
	"fmt"
	"slices"

	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// settleShapes decides which pointers walk arrays, and spreads declared types along accesses.
func (t *Types) settleShapes() {
	for range 3 {
		for _, c := range t.pointers {
			c = c.find()
			if c.declared != nil {
				spreadDeclared(c)
			} else if !c.array && c.itemSize() > 0 {
				items := slices.Clone(c.accesses)
				for _, x := range items[1:] {
					unify(items[0].item, x.item)
				}
				c.find().array = true
			}
		}
		for _, d := range t.derived {
			d.settle()
		}
	}
}

// settle merges a derived pointer with its base when both can walk the same array.
func (d derivation) settle() {
	value, base := d.value.find(), d.base.find()
	own, from := value.itemSize(), base.itemSize()
	switch {
	case value == base:
	case base.declared != nil:
		if elem := base.declared.Elem; value.declared == nil && elem != nil && elem.Size > 0 {
			for elem.Kind == ctype.Array {
				elem = elem.Elem
			}
			if d.offset%int64(elem.Size) == 0 && (own == 0 || own == int64(elem.Size) || elem.IsRecord()) {
				value.declare(ctype.PointerTo(elem, value.size))
			}
		}
	case len(base.accesses) == 0 && own > 0 && d.offset%own == 0 && (value.stride > 0 || d.offset == 0),
		from > 0 && d.offset%from == 0 && (own == from && (base.stride > 0 || value.stride > 0) || len(value.accesses) == 0 && base.stride > 0),
		d.offset == 0 && value.stride > 0,
		value.stride > 0 && d.offset%value.stride == 0 && len(base.accesses) == 0:
		unify(base, value)
	}
}

func spreadDeclared(c *class) {
	if c.declared.Kind != ctype.Pointer {
		return
	}
	for _, x := range c.accesses {
		if item, t := x.item.find(), scalarAt(c.declared.Elem, x.offset, x.item.size); t != nil && item.declared == nil {
			item.declare(t)
		}
	}
}

// scalarAt returns the scalar of the given size at an offset into an array of t, or nil.
func scalarAt(t *ctype.Type, offset int64, size int) *ctype.Type {
	if t.Size > 0 {
		offset = (offset%int64(t.Size) + int64(t.Size)) % int64(t.Size)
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

// itemSize returns the size of the items that c points to, or 0 unless they are all alike.
func (c *class) itemSize() int64 {
	if len(c.accesses) == 0 {
		return 0
	}
	first := c.accesses[0].item.find()
	size, scale, walks := int64(first.size), c.indexed, c.stride > 0
	for _, x := range c.accesses {
		item := x.item.find()
		if item.size != first.size || x.offset%size != 0 || item.pointer != first.pointer && (item.pointer || first.pointer) && c.stride != size && x.scale != size ||
			item.float != first.float && c.stride != size || item == c {
			return 0
		}
		scale, walks = gcd(scale, x.scale), walks || x.scale > 0 || x.offset < 0
	}
	alone := len(c.accesses) == 1 && c.accesses[0].offset == 0
	records := scale > size && gcd(scale, c.stride) == scale && size > 1 && len(c.accesses) > 1 && int64(len(c.accesses))*size <= scale && !first.float
	if records || !alone && !walks && size > 1 && (!first.float || len(c.accesses) == 1) && len(c.accesses) < 8 {
		return 0
	}
	return size
}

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
	return pointer.Elem, c.stride > 0 || slices.ContainsFunc(c.accesses, func(x access) bool {
		return x.scale > 0 || x.offset >= int64(pointer.Elem.Size) || x.offset < 0
	})
}

func (t *Types) build(c *class) *ctype.Type {
	switch {
	case c.built != nil:
		return c.built
	case c.building:
		return ctype.PointerTo(ctype.VoidType, t.word)
	case c.declared != nil:
		c.built = c.declared
	case c.float && c.size >= 4 && !c.pointer, c.size == 10:
		c.built = ctype.FloatOf(c.size)
	case c.pointer && c.size == t.word:
		t.buildPointer(c)
	case c.size == 1 && (c.text && c.sign > -2 || c.sign >= 0 && t.facts.SignedChar):
		c.built = ctype.CharType
	default:
		c.built = ctype.Integer(c.size, c.sign > 0 || c.sign == 0 && c.size > 2)
	}
	return c.built
}

func (t *Types) buildPointer(c *class) {
	c.building = true
	switch {
	case len(c.accesses) == 0 && c.call != nil:
		c.built = ctype.PointerTo(t.CallType(c.call), t.word)
	case len(c.accesses) == 0 && (c.stride > 0 || c.moved && c.call == nil):
		c.built = ctype.PointerTo(ctype.CharType, t.word)
		if c.stride == 2 || c.stride == 4 || c.stride == 8 {
			c.built = ctype.PointerTo(ctype.Integer(int(c.stride), true), t.word)
		}
	case len(c.accesses) == 0:
		c.built = ctype.PointerTo(ctype.VoidType, t.word)
	case c.itemSize() > 0:
		c.built = ctype.PointerTo(t.build(c.accesses[0].item.find()), t.word)
	case c.mainItem() != nil:
		c.built = ctype.PointerTo(t.build(c.mainItem()), t.word)
	default:
		record := t.NewStruct()
		c.built = ctype.PointerTo(record, t.word)
		t.layOut(c, record)
	}
}

// mainItem returns the narrowest item of an array that is also read in wider
// pieces, as vector code and unrolled copies do, or nil.
func (c *class) mainItem() *class {
	for _, x := range c.accesses[:min(len(c.accesses), 2)] {
		alike := slices.DeleteFunc(slices.Clone(c.accesses), func(y access) bool { return y.item.size != x.item.size || y.item.find().pointer })
		if n := int64(len(alike)); c.stride > 0 && n >= 3 && len(alike) >= len(c.accesses)-1 && n*int64(x.item.size) >= c.stride && len(alike) < len(c.accesses) {
			return x.item.find()
		}
	}
	narrowest := slices.MinFunc(c.accesses, func(a, b access) int { return a.item.size - b.item.size })
	size := int64(narrowest.item.size)
	if !slices.ContainsFunc(c.accesses, func(x access) bool { return x.offset > 0 || x.item.find() == c }) {
		return narrowest.item.find()
	}
	if slices.ContainsFunc(c.accesses, func(x access) bool { return x.offset >= 8 && int64(x.item.size) > size }) && c.stride == c.indexed && size == 1 {
		return nil // a buffer at the start of a struct
	}
	walks := c.stride > 0 && c.stride <= size || slices.ContainsFunc(c.accesses, func(x access) bool { return x.scale == size && x.offset <= size })
	overlaps := slices.ContainsFunc(c.accesses, func(x access) bool {
		return int64(x.item.size) > size && x.offset <= narrowest.offset && narrowest.offset < x.offset+int64(x.item.size)
	})
	if walks && (overlaps || c.stride > 0) && !slices.ContainsFunc(c.accesses, func(x access) bool { return x.item.find() == c }) {
		return narrowest.item.find()
	}
	return nil
}

// NewStruct returns an empty struct of this function.
func (t *Types) NewStruct() *ctype.Type {
	record := &ctype.Type{Kind: ctype.Struct, Name: fmt.Sprintf("%s_%d", t.facts.Tag, len(t.Structs)+1)}
	t.Structs = append(t.Structs, record)
	return record
}

// maxStruct bounds an inferred struct; a larger offset is not taken for a field.
const maxStruct = 1 << 20

func (t *Types) layOut(c *class, record *ctype.Type) {
	// Accesses that step by more than their own size walk an array of this struct.
	period := c.stride
	for _, x := range c.accesses {
		if x.scale > int64(x.item.size) && x.offset < 2*x.scale {
			period = gcd(period, x.scale)
		}
	}
	accesses := slices.Clone(c.accesses)
	beyond := c.stride == c.indexed && slices.ContainsFunc(accesses, func(x access) bool { return x.scale == 0 && x.offset >= 3*period })
	if beyond || slices.ContainsFunc(accesses, func(x access) bool { return int64(x.item.size) >= period }) || period > maxStruct {
		period = 0
	}
	for i := range accesses {
		if x := &accesses[i]; period > 0 {
			x.offset, x.scale = (x.offset%period+period)%period, x.scale%period
		}
	}
	// The narrower and the more used of two overlapping accesses is the field.
	slices.SortStableFunc(accesses, func(a, b access) int {
		return cmp.Or(b.count*a.item.size-a.count*b.item.size, cmp.Compare(a.offset, b.offset))
	})
	var kept []access
	for _, x := range accesses {
		end := x.offset + int64(x.item.size)
		if x.offset >= 0 && end <= maxStruct && (period == 0 || end <= period) && !slices.ContainsFunc(kept, func(y access) bool {
			return x.offset < y.offset+int64(y.item.size) && y.offset < end
		}) {
			kept = append(kept, x)
		}
	}
	slices.SortFunc(kept, func(a, b access) int { return cmp.Compare(a.offset, b.offset) })
	record.Size = max(int(period), 1)
	align := 1
	for i, x := range kept {
		field := t.build(x.item.find())
		size := x.item.size
		if size == 10 {
			size = 8 + t.word
		}
		align = max(align, min(size&-size, 16))
		if x.scale > 0 && x.scale%int64(x.item.size) == 0 && size == x.item.size {
			n := 1
			if i+1 < len(kept) {
				n = int(kept[i+1].offset-x.offset) / size
			}
			field, size = ctype.ArrayOf(field, n), n*size
		}
		record.Fields = append(record.Fields, ctype.Field{Name: fmt.Sprintf("field_%x", x.offset), Offset: int(x.offset), Type: field})
		record.Size = max(record.Size, int(x.offset)+size)
	}
	if period == 0 {
		record.Size = (record.Size + align - 1) / align * align
	}
}

// CallType returns the type of the function that an indirect call reaches.
func (t *Types) CallType(call *ssa.Value) *ctype.Type {
	fn := &ctype.Type{Kind: ctype.Func, Elem: t.CallResult(call)}
	for _, group := range proto.Groups(call.Call.Params) {
		i := group.First
		p, a := call.Call.Params[i], t.of(call.Args[1+i])
		param := ctype.Integer(p.Size, a.sign >= 0)
		switch {
		case p.Whole != nil:
			param = p.Whole.Type
		case p.Float, p.Size == 10, a.float && call.Call.Prototype.Convention.StackOnly() && a.size == p.Size:
			param = ctype.FloatOf(p.Size)
		case (a.pointer || p.Pointee != proto.Anything && call.Args[1+i].Is(0)) && p.Size == t.word:
			param = ctype.PointerTo(ctype.VoidType, t.word)
		}
		fn.Params = append(fn.Params, ctype.Param{Type: param})
	}
	return fn
}

// CallResult returns the type of what a call gives.
func (t *Types) CallResult(call *ssa.Value) *ctype.Type {
	c := call.Call
	switch {
	case len(c.Params) > 0 && c.Params[0].IsResultAddress():
		return c.Params[0].Whole.Type
	case call.Uses == 0:
		return ctype.VoidType
	case c.Results[0].Whole != nil:
		return c.Results[0].Whole.Type
	case call.Size == 0:
		return Tuple(call.Call.Results)
	case call.Call.Results[0].Float:
		return ctype.FloatOf(max(int(call.Size), 4))
	}
	if own := t.Of(call); own.Kind != ctype.Float && (own.Kind != ctype.Pointer || own.Elem.Kind != ctype.Func) {
		return own
	}
	return ctype.Integer(int(call.Size), false)
}
