package ssa

import (
	"maps"
	"math"
	"slices"

	"rea/internal/native/ir"
)

// dropDoubtful removes trailing register arguments that are evidently leftovers.
func (f *Func) dropDoubtful(call *Value, stored map[int]*Value) {
	c := call.Call
	named := len(c.Prototype.Params)
	if c.ReturnsInMemory && (named == 0 || !c.Params[0].IsStack()) {
		named++
	}
	keep := f.countByFormat(call, stored)
	for _, float := range [2]bool{true, false} {
		for i := len(c.Params) - 1; i >= named && !c.Params[len(c.Params)-1].IsStack(); i-- {
			p := c.Params[i]
			if p.Place().Float != float {
				continue
			}
			// The text may be no format at all, as in concat("%", width, "x", NULL), so what is plainly set for the call stays.
			isPlainlySet := c.Prepared.Has(p.Reg()) && !c.Doubtful.Has(p.Reg())
			beyondFormat := i >= keep && !float && !isPlainlySet
			if !beyondFormat && !call.isLeftover(i) {
				break
			}
			last := i
			if p.Whole != nil {
				i-- // the lower half goes with the upper
			}
			c.Params = slices.Delete(c.Params, i, last+1)
			call.Args = slices.Delete(call.Args, 1+i, 2+last)
		}
	}
}

// dropStaged removes a variadic call's last register arguments if they only served to fill its stack arguments.
func (v *Value) dropStaged(stored map[int]*Value) {
	c := v.Call
	staged := slices.Collect(maps.Values(stored))
	for n := len(c.Params); n > max(len(c.Prototype.Params), 1); n-- {
		p := c.Params[n-1]
		isStored := slices.Contains(staged, v.Args[n])
		if !c.Doubtful.Has(p.Reg()) || !p.Float && !isStored {
			return
		}
		c.Params, v.Args = c.Params[:n-1], v.Args[:n]
	}
}

// isLeftover reports whether what a call's ith argument register holds was not put there for the call.
func (v *Value) isLeftover(i int) bool {
	c := v.Call
	p, a := c.Params[i], v.Args[1+i]
	alsoRead, untouched := c.Doubtful.Has(p.Reg()), !c.Prepared.Has(p.Reg())
	repeatsPrevious := i > 0 && v.Args[i] == a
	switch {
	case a.Op == ir.Undef:
		return true
	case p.Float && alsoRead && !c.Prototype.Variadic && !mayBeFloat(a):
		return true // movups xmm0, [rsi]; movups [rdi], xmm0 only copies memory
	case !p.Place().Float && alsoRead && c.Prototype.Unknown && repeatsPrevious:
		return true // mov rdi, rsi passes the value once
	case !untouched:
		return false
	}
	// The register is as it was on entry.
	// A parameter that was moved to another argument register is not also passed where it was.
	isSame := func(other *Value) bool { return other == a || isParam(a) && paramOf(other) == paramOf(a) }
	moved := slices.ContainsFunc(v.Args[:1+i], isSame)
	holdsParam := isParam(a) || a.Op == Phi && !p.Float && slices.ContainsFunc(a.Args, isParam)
	return moved || !holdsParam
}

func mayBeFloat(v *Value) bool {
	return lowestPart(v).IsFloat() || v.Op == Phi || isParam(v) || isLaterFloatResult(v)
}

// isLaterFloatResult reports whether v comes back from a call in a float register other than the first.
// Nothing but a struct does, so it is on its way from one call to the next.
func isLaterFloatResult(v *Value) bool {
	if v.Op != Result {
		return false
	}
	c := v.Args[0].Call
	return v.Reg != c.Prototype.Convention.FloatResults[0] && c.Results[v.Imm].Float
}

// forgetArgumentPointers clears the register through which unoptimised gcc fills a struct among the stack arguments.
// It still holds the stack pointer at the call, and would pass for the address of a local:
//
//	sub rsp, 32; mov rcx, rsp; mov [rcx], rax; ...; call rdx
func (f *Func) forgetArgumentPointers() {
	stackPointer := func(call *Value) *Value { return call.Args[len(call.Args)-1] }
	var calls []*Value
	highest := int64(math.MinInt64)
	f.Each(func(v *Value) {
		if v.Op == ir.Call && v.Call.counting && stackPointer(v).Op == Local && stackPointer(v).Int() < 0 {
			calls = append(calls, v)
			highest = max(highest, stackPointer(v).Int())
		}
	})
	for _, call := range calls {
		sp := stackPointer(call)
		for i, p := range call.Call.Params {
			if sp.Int() < highest && call.Args[1+i] == sp && call.Call.Doubtful.Has(p.Reg()) {
				call.Args[1+i] = f.undef(f.word)
			}
		}
	}
}
