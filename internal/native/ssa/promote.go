package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// promote repeats, since a promoted cell may have held the only pointer to another.
func (f *Func) promote() {
	const maxPromotions = 4
	for round := range maxPromotions {
		// The stack pointer may be saved in a cell, so its marks stay for one round.
		promoted := f.step((*Func).promoteFrame)
		if promoted {
			f.fold()
		}
		if round == 0 {
			f.step((*Func).resolveStackPointer)
		} else if !promoted {
			break
		}
	}
	f.changed = false
}

// promoteFrame turns the cells that no pointer can reach into variables.
func (f *Func) promoteFrame() {
	cells, escapes := f.frameUses()
	chosen := f.chooseCells(cells, escapes)
	f.Frame.promoted++
	if len(chosen) == 0 {
		return
	}
	index := map[*Value]int{}
	for i, c := range chosen {
		f.DropsStackResult = f.DropsStackResult || f.isStackResult(c)
		f.Frame.fences = append(f.Frame.fences, c.Span)
		for _, v := range slices.Concat(c.loads, c.stores) {
			index[v] = i
		}
	}
	size := func(i int) int { return int(chosen[i].End - chosen[i].Start) }
	defs := f.newDefinitions(len(chosen), size, func(i int) *Value { return f.undef(size(i)) })
	f.walk(func(v *Value) *Value {
		if v.Op != ir.Load && v.Op != ir.Store || v.Args[0].Op != Local {
			return v
		}
		i, ok := index[v]
		if !ok {
			return v
		}
		offset := int(v.Args[0].Int() - chosen[i].Start)
		if v.Op == ir.Load {
			return f.extract(defs.read(v.Block, i), offset, v.size())
		}
		x := v.Args[1]
		if x.Block != nil && x.Slot == 0 {
			x.Slot = int32(chosen[i].Start)
		}
		if v.size() < size(i) {
			x = f.insert(defs.read(v.Block, i), x, offset)
		}
		defs.write(v.Block, i, x)
		return nil
	}, nil)
	defs.finish(func(phi *Value, i int) { phi.Slot = int32(chosen[i].Start) })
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
