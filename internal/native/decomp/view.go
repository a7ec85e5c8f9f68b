package decomp

import (
	"context"
	"slices"

	"rea/internal/native/program"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// maxReachDepth is how many calls deep a pointer to a local is followed.
const maxReachDepth = 3

// maxReachBlocks keeps that from decompiling large callees.
const maxReachBlocks = 48

// A view is the program as one decompilation sees it: the recovered prototypes,
// under what the user and debug data declare.
type view struct {
	*Decompiler
	ctx   context.Context // of the one call that the view serves
	notes Annotations
	depth int
}

type noNotes struct{}

func (noNotes) Name(uint64) string                            { return "" }
func (noNotes) Bearers(string) int                            { return 0 }
func (noNotes) Comments(uint64) (above, beside string)        { return "", "" }
func (noNotes) Type(uint64) *ctype.Type                       { return nil }
func (noNotes) Variable(uint64, string) (string, *ctype.Type) { return "", nil }

// Prototype returns fn's declared interface if it has one, else the recovered one.
func (w *view) Prototype(fn program.Function) *proto.Prototype {
	recovered := w.prototypes.Of(fn)
	t := w.declaredPrototype(fn)
	byUser := t == w.notes.Type(fn.Entry())
	if t == nil || !byUser && !agrees(t, recovered) {
		return recovered
	}
	p := proto.Declare(w.Program.CPU.Spec(), recovered.Convention, t)
	if p == nil {
		return recovered
	}
	p.Clobbers, p.Pops, p.IntSaves, p.FloatSaves = recovered.Clobbers, recovered.Pops, recovered.IntSaves, recovered.FloatSaves
	return p
}

// declaredPrototype returns the type that the user or debug data gives fn, or nil.
func (w *view) declaredPrototype(fn program.Function) *ctype.Type {
	t := w.notes.Type(fn.Entry())
	if recorded := w.debug().Function(fn.Entry()); t == nil && recorded != nil && !fn.Go() {
		t = recorded.Type
	}
	if t == nil || t.Kind != ctype.Func {
		return nil
	}
	return t
}

// agrees reports whether a recorded type has room for all that the code reads.
// An optimiser may change how a static function is called and not record it.
func agrees(t *ctype.Type, recovered *proto.Prototype) bool {
	if t.Variadic != recovered.Variadic {
		return false
	}
	extra := recovered.Convention.ExtraArgs
	return !slices.ContainsFunc(recovered.Params, func(p proto.Slot) bool { return slices.Contains(extra, p.Reg) })
}

// SiteAt describes a call.
func (w *view) SiteAt(fn program.Function, pc uint64, tail bool) proto.Site {
	site := w.prototypes.SiteAt(fn, pc, tail)
	if site.Callee.Exists() {
		site.Prototype = w.Prototype(site.Callee)
	}
	return site
}

type reachKey struct {
	fn    program.Function
	depth int
}

// Reach returns how far fn reaches through a pointer parameter. It ignores
// annotations and is kept by depth, so that it never depends on who asked first.
func (w *view) Reach(fn program.Function, param int) int64 {
	if w.depth >= maxReachDepth || fn.NumBlocks() > maxReachBlocks || fn.NumBlocks() == 0 || w.Prototype(fn) != w.prototypes.Of(fn) {
		return 0
	}
	key := reachKey{fn, w.depth}
	known, _ := w.reaches.Load(key)
	reaches, ok := known.([]int64)
	if !ok {
		inner := &view{Decompiler: w.Decompiler, ctx: w.ctx, notes: noNotes{}, depth: w.depth + 1}
		f, err := ssa.New(w.ctx, w.Program, fn, inner, ssa.FramePasses, nil)
		if err != nil {
			return 0
		}
		for i := range f.Params {
			reaches = append(reaches, f.Reach(i))
		}
		if w.ctx.Err() != nil {
			return 0
		}
		w.reaches.Store(key, reaches)
	}
	if param >= len(reaches) {
		return 0
	}
	return reaches[param]
}
