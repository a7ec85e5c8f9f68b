package proto

import (
	"slices"

	"rea/internal/native/abi"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// Reconcile returns the prototype that a declaration gives a function whose code shows recovered.
// It returns nil when the declaration cannot be placed, or agrees with the code less than its trust demands.
func Reconcile(f *decl.Function, recovered *Prototype, noReturn bool) *Prototype {
	p := Declare(recovered.Convention, f)
	if p == nil || !agrees(p, recovered, noReturn) {
		return nil
	}
	// What a function keeps and pops is a fact of its code, and its callers rely on that.
	p.Clobbers, p.IntSaves, p.FloatSaves = recovered.Clobbers, recovered.IntSaves, recovered.FloatSaves
	p.Pops = recovered.Pops
	for i := range p.Params {
		param := &p.Params[i]
		param.Unread = !slices.ContainsFunc(recovered.Params, func(read Scalar) bool { return !read.Unused && overlap(read.Slot, param.Slot) })
	}
	return p
}

func agrees(declared, recovered *Prototype, noReturn bool) bool {
	trust := declared.Declared.Trust
	if trust == decl.Stated {
		return true
	}
	if declared.Variadic != recovered.Variadic {
		return false
	}
	conv := recovered.Convention
	for _, read := range recovered.Params {
		// An optimiser may pass a static function's arguments in other registers, and not record it.
		mustBeDeclared := conv.IsExtra(read.Reg()) || trust >= decl.Customary || declared.HasWholes() && !read.IsStack()
		if mustBeDeclared && !read.Unused && !declared.takes(read.Slot) {
			return false
		}
	}
	if trust == decl.Presumed && (cutsShort(declared.Params, recovered.Params) || cutsShort(declared.Results, recovered.Results)) {
		return false
	}
	if trust == decl.Presumed && ignoresLastOnStack(declared, recovered) {
		return false
	}
	return trust < decl.Customary || noReturn || returnsAlike(declared, recovered)
}

// ignoresLastOnStack reports whether the code takes fewer stack arguments than are declared, so that its callers would not set them.
func ignoresLastOnStack(declared, recovered *Prototype) bool {
	n := len(declared.Params)
	return n > 0 && declared.Params[n-1].IsStack() && !recovered.takes(declared.Params[n-1].Place())
}

// takes reports whether some parameter lies in a slot, or in a part of it.
func (p *Prototype) takes(slot abi.Slot) bool {
	return slices.ContainsFunc(p.Params, func(param Scalar) bool { return overlap(param.Place(), slot) })
}

// cutsShort reports whether a declaration gives some integer fewer bytes than the code seems to use.
func cutsShort(declared, recovered []Scalar) bool {
	const intSize = 4
	return slices.ContainsFunc(recovered, func(used Scalar) bool {
		return !used.Unused && !used.Float && slices.ContainsFunc(declared, func(s Scalar) bool {
			return s.Whole == nil && overlap(s.Slot, used.Slot) && max(s.Size, intSize) < used.Size
		})
	})
}

func overlap(a, b abi.Slot) bool {
	if !a.IsStack() || !b.IsStack() {
		return !a.Registers().Intersect(b.Registers()).Empty()
	}
	x, y := a.Pieces[0], b.Pieces[0]
	return x.Offset < y.Offset+y.Size && y.Offset < x.Offset+x.Size
}

// returnsAlike reports whether the declared result takes the registers that the code returns in.
func returnsAlike(declared, recovered *Prototype) bool {
	if len(recovered.Results) == 0 {
		return declared.Declared.Type.Elem.Kind == ctype.Void
	}
	for _, given := range recovered.Results {
		isDeclared := func(result Scalar) bool { return overlap(result.Slot, given.Slot) }
		if !slices.ContainsFunc(declared.Results, isDeclared) {
			return false
		}
	}
	return true
}
