package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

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

// confine bounds an escape by the recorded variables that start at it, unless it may also be the end of one.
func (e *escape) confine(objects []Span) {
	if e.extent != 0 || e.descends {
		return
	}
	for _, s := range objects {
		if s.Start == e.offset {
			e.extent = max(e.extent, s.End-s.Start)
		}
	}
	if e.compared && slices.ContainsFunc(objects, func(s Span) bool { return s.End == e.offset }) {
		e.extent = 0
	}
}

// knownObjects returns the objects in the frame whose extents are known.
func (f *Func) knownObjects() []Span {
	objects := slices.Concat(f.env.StackObjects(f.Source), f.Frame.temporaries)
	for _, p := range f.Params {
		if p.InPlace() {
			objects = append(objects, f.recordParamSpan(p))
		}
	}
	return objects
}
