package ssa

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// sizedBy names library functions that reach exactly as far through their pointer
// arguments as the argument at the given index says.
var sizedBy = map[string]int{"memcpy": 2, "memmove": 2, "memset": 2, "memcmp": 2, "bcmp": 2, "read": 2, "write": 2}

// singleItem names library functions whose pointers, other than strings, are to one item.
var singleItem = map[string]bool{
	"strtol": true, "strtoul": true, "strtoll": true, "strtoull": true, "strtod": true, "strtof": true,
	"frexp": true, "frexpf": true, "modf": true, "modff": true, "sincos": true, "sincosf": true,
	"time": true, "wait": true, "waitpid": true, "strtok_r": true, "strsep": true, "getline": true, "asprintf": true,
}

// classifyEscape works out how far the users of a frame address can reach.
// An address that is only compared, as an end pointer is, gets a negative extent.
func (f *Func) classifyEscape(local *Value, by []*Value, users [][]*Value) *escape {
	e := &escape{offset: local.Int(), extent: -1}
	bounded, uniform := true, true
	items := func(size int64) {
		uniform = uniform && (e.element == 0 || e.element == size)
		e.element = size
	}
	seen := map[*Value]bool{}
	var visit func(pointer *Value, by []*Value)
	visit = func(pointer *Value, by []*Value) {
		for _, u := range by {
			switch {
			case u.Op.IsCompare(), u.Op == ir.Sub && u.Args[1] == pointer:
				e.compared = e.compared || pointer == local
			case u.Op == ir.Load, u.Op == ir.Store && u.Args[1] != pointer:
				items(int64(u.Size))
				bounded = false
			case u.Op == FillBytes, u.Op == MoveBytes, u.Op == StoreText:
				e.extent, bounded = max(e.extent, int64(u.Imm)), bounded && pointer == local
			case u.copiedBytes() > 0:
				e.extent, bounded = max(e.extent, u.copiedBytes()), bounded && pointer == local
			case u.Op == ir.Call:
				e.isResultRoom = e.isResultRoom || u.Call.ReturnsInMemory && len(u.Args) > 1 && u.Args[1] == local
				extent, element := f.reachOfCall(u, pointer)
				if e.extent = max(e.extent, extent); extent == 0 || pointer != local {
					bounded = false
					items(element)
				}
			case u.Op == ir.Add, u.Op == ir.Sub, u.Op == Phi, u.Op == ir.Select:
				e.descends = e.descends || u.Op == ir.Sub || u.Op == ir.Add && (mayBeNegative(u.Args[1], 0) && (pointer != local || !u.Args[1].IsConst()))
				if !seen[u] && len(seen) < 256 {
					seen[u] = true
					visit(u, users[u.ID])
				}
			default:
				bounded = false
				items(-1)
			}
		}
	}
	visit(local, by)
	e.walked = len(seen) > 0
	if !bounded || len(seen) >= 256 || len(seen) > 0 && e.extent > 0 {
		e.extent = 0
	}
	if !uniform || e.element < 0 {
		e.element = 0
	}
	return e
}

// copiedBytes returns the length of a block copy such as rep movs, if v is one and that is a constant. Otherwise it returns 0.
func (v *Value) copiedBytes() int64 {
	const largest = 1 << 30
	if v.Op != ir.CallIntrinsic || ir.Intrinsic(v.Imm) != ir.CopyForward {
		return 0
	}
	if size := v.Args[2].resolved(); size.IsConst() && size.Imm <= largest {
		return int64(size.Imm)
	}
	return 0
}

// mayBeNegative reports whether an index or a step looks like it counts below zero.
func mayBeNegative(v *Value, depth int) bool {
	switch v.Op {
	case ir.Const:
		return v.Int() < 0
	case ir.Neg, ir.Not:
		return true
	case ir.Mul, ir.SignExt:
		return mayBeNegative(v.Args[0], depth+1)
	case Phi:
		return slices.ContainsFunc(v.Args, func(a *Value) bool {
			base, step := a.SplitOffset()
			return a.IsConst() && a.Int() < 0 || base == v && step < 0 && slices.ContainsFunc(v.Args, func(a *Value) bool { return a.Is(0) })
		})
	}
	return false
}

// reachOfCall returns how many bytes a call reaches through pointer, or 0 and
// the size of the items that it reads, which is -1 when they could be anything.
func (f *Func) reachOfCall(call, pointer *Value) (extent, element int64) {
	c := call.Call
	at := slices.Index(call.Args[1:], pointer)
	if at < 0 || at >= len(c.Params) {
		return 0, -1
	}
	if c.Params[at].IsAddress() {
		return int64(c.Params[at].Whole.Size), -1
	}
	if c.Import == nil {
		return f.reachOfCallee(c.Callee, at), -1
	}
	if size, ok := sizedBy[c.Import.Name]; ok && size < len(c.Params) && call.Args[1+size].IsConst() && call.Uses == 0 {
		return int64(min(call.Args[1+size].Imm, 1<<30)), -1
	}
	t := c.Params[at].Type
	switch {
	case t == nil || t.Kind != ctype.Pointer:
	case t.Elem.Kind == ctype.Char:
		return 0, 1
	case t.Elem.IsScalar() && (singleItem[c.Import.Name] || c.Prototype.Format() == decl.Scanf):
		return int64(t.Elem.Size), -1
	}
	return 0, -1
}

// Reach returns how many bytes the function reads or writes through a pointer
// parameter, or 0 when it indexes it, keeps it or hands it to unknown code.
func (f *Func) Reach(index int) int64 {
	param := f.leaves[leaf{Param, uint8(f.Params[index].Size), uint64(index)}]
	if param == nil {
		return 1
	}
	for _, b := range f.Blocks {
		if b.Kind == Return && slices.ContainsFunc(b.Control, func(v *Value) bool { base, _ := v.SplitOffset(); return base == param }) {
			return 0
		}
	}
	return f.reachOf(param)
}

// reachOf is Reach, whatever the function returns.
func (f *Func) reachOf(param *Value) int64 {
	users := f.Users()
	var visit func(pointer *Value, at int64) int64
	visit = func(pointer *Value, at int64) int64 {
		reach := int64(1)
		for _, u := range users[pointer.ID] {
			var end int64
			switch base, n := u.SplitOffset(); {
			case u.Op.IsCompare():
				continue
			case base == pointer && n > 0 && pointer == param:
				end = visit(u, n)
			case u.Op == ir.Load, u.Op == ir.Store && u.Args[1] != pointer:
				end = at + int64(u.Size)
			case u.Op == FillBytes, u.Op == MoveBytes, u.Op == StoreText:
				end = at + int64(u.Imm)
			case u.Op == ir.Call:
				if extent, _ := f.reachOfCall(u, pointer); extent > 0 {
					end = at + extent
				}
			}
			if end == 0 {
				return 0
			}
			reach = max(reach, end)
		}
		return reach
	}
	return visit(param, 0)
}

// chooseCells picks the cells that are variables of their own. Stripped code
// does not say where an object ends, so a cell above an escaping address stays
// in memory unless something shows that the object stops short of it.
func (f *Func) chooseCells(cells []*cell, escapes []*escape) []*cell {
	escapes = slices.DeleteFunc(slices.Clone(escapes), func(e *escape) bool { return e.extent < 0 })
	if len(escapes) == 0 {
		return slices.DeleteFunc(cells, func(c *cell) bool { return c.irregular })
	}
	fences := f.soundFences(cells, escapes)
	if f.Frame.promoted == 0 {
		f.unoptimised = f.keepsEverythingInMemory()
	}
	if f.unoptimised {
		f.findLoops() // for looksScalar
	}
	var chosen []*cell
	for _, c := range cells {
		if c.irregular || !f.isVariable(c, cells, escapes, fences) {
			continue
		}
		chosen = append(chosen, c)
		if len(c.loads) > 0 {
			fences = append(fences, c.Span)
		}
	}
	return chosen
}

func (f *Func) isVariable(c *cell, cells []*cell, escapes []*escape, fences []Span) bool {
	holdsParam := c.param() != nil
	plain := len(c.loads) > 0 && len(c.stores) > 0
	for _, e := range escapes {
		between := Span{min(e.offset, c.Start), max(e.offset, c.Start)}
		switch {
		case e.extent > 0:
			if c.overlaps(Span{e.offset, e.offset + e.extent}) {
				return false
			}
		case c.contains(e.offset):
			return false
		case (e.offset < 0) != (c.Start < 0), slices.ContainsFunc(fences, between.overlaps):
		case c.Start > e.offset && e.offset > 0 && e.element > 0:
			return false // an array in a struct that is passed by value
		case f.unoptimised && holdsParam && c.Start < 0:
			if f.continuesParam(c, cells, e) {
				return false
			}
		case c.Start < e.offset:
			// Below an object lie spills, arguments and other variables, or its own first items.
			if !plain && !holdsParam && (e.descends || len(c.stores) == 0 || c.End == e.offset && e.element > 0 && c.End-c.Start <= e.element) {
				return false
			}
		case !f.unoptimised || !plain || !f.looksScalar(c, e):
			return false
		}
	}
	return true
}

// param returns the parameter that the prologue stores in c, or nil.
func (c *cell) param() *Value {
	if len(c.stores) == 0 || c.stores[0].Block.ID != 0 {
		return nil
	}
	return paramOf(c.stores[0].Args[1])
}

// continuesParam reports whether c holds a later register of a struct that arrived in registers and was stored at e.
// Unoptimised code stores separate parameters downwards, and the parts of one upwards.
func (f *Func) continuesParam(c *cell, cells []*cell, e *escape) bool {
	const largestInRegisters = 64
	at := slices.IndexFunc(cells, func(first *cell) bool { return first.Start == e.offset })
	if at < 0 || cells[at].param() == nil || c.Start < e.offset || c.End > e.offset+largestInRegisters {
		return false
	}
	first, own := cells[at].param().Imm, c.param().Imm
	if whole := f.Params[first].Whole; whole != nil || f.Prototype.Declared != nil {
		return whole != nil && whole == f.Params[own].Whole
	}
	// A recovered prototype lists integers before floats, whichever member comes first.
	mixed := f.Params[first].Float != f.Params[own].Float && c.Start == e.offset+int64(f.word)
	return own > first || mixed
}

// paramOf returns the parameter of which v is only another width, or nil.
func paramOf(v *Value) *Value {
	for v.Op == ir.Extract || v.Op == ir.ZeroExt {
		v = v.Args[0]
	}
	if v.Op != Param {
		return nil
	}
	return v
}

func subjectOfParam(v *Value) bool { return paramOf(v) != nil }

// looksScalar reports whether, in unoptimised code, c is unlike the items of the object at e.
func (f *Func) looksScalar(c *cell, e *escape) bool {
	size := c.End - c.Start
	for _, v := range slices.Concat(c.loads, c.stores) {
		if int64(v.Size) != size {
			return false
		}
	}
	if e.element > 0 && size != e.element {
		return true
	}
	if len(c.stores) == 1 && c.stores[0].Args[1].Op == Local {
		return e.element > 0
	}
	// A counter is set, then stepped in a loop that does not hand the object to anyone.
	steps := slices.ContainsFunc(c.stores, func(store *Value) bool {
		base, step := store.Args[1].SplitOffset()
		return step != 0 && store.Block.Loop != nil && slices.Contains(c.loads, base)
	})
	tested := slices.ContainsFunc(c.loads, func(load *Value) bool {
		b := load.Block
		return b.Loop != nil && b.Loop.Header == b && b.Kind == If && dependsOn(b.Control[0], load, 0)
	})
	if e.element > 0 {
		return steps && (tested || f.indexes(c))
	}
	starts := slices.ContainsFunc(c.stores, func(store *Value) bool {
		b := store.Block
		return b.Kind == Goto && b.Succs[0].Loop != nil && b.Succs[0].Loop.Header == b.Succs[0] && b.Loop != b.Succs[0].Loop && b.Values[len(b.Values)-1] == store
	})
	return steps && tested && starts
}

// indexes reports whether c's value is used as an index into the frame.
func (f *Func) indexes(c *cell) bool {
	return slices.ContainsFunc(c.loads, func(load *Value) bool {
		return slices.ContainsFunc(load.Block.Values, func(v *Value) bool {
			return v.Op == ir.Add && v.Args[0].Op == Local && dependsOn(v.Args[1], load, 0)
		})
	})
}

func dependsOn(v, on *Value, depth int) bool {
	return v == on || depth < 5 && v.Op != Phi && slices.ContainsFunc(v.Args, func(a *Value) bool { return dependsOn(a, on, depth+1) })
}

// keepsEverythingInMemory recognises unoptimised code: no loop carries a value in
// a register, and register parameters go straight to the frame.
func (f *Func) keepsEverythingInMemory() bool {
	result := true
	f.Each(func(v *Value) {
		if v.Op == Phi && slices.ContainsFunc(v.Block.Preds, v.Block.Dominates) {
			result = false
		}
		direct := v.Op == ir.Extract || v.Op == ir.ZeroExt || v.Op == ir.Store && v.Args[0].Op == Local
		if !direct && slices.ContainsFunc(v.Args, subjectOfParam) {
			result = false
		}
	})
	return result
}
