package program

import (
	"sync/atomic"

	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// What is remembered of each function for SavesContext.
const (
	notAsked = iota
	savesNoContext
	savesContext
)

// SavesContext reports whether f starts as setjmp and getcontext do, whatever its name: it stores
// the registers that it must preserve somewhere other than its frame.
func (f Function) SavesContext() bool {
	p := f.p
	p.contextsOnce.Do(func() { p.contexts = make([]atomic.Uint32, len(p.functions)) })
	answer := p.contexts[f.index].Load()
	if answer == notAsked {
		answer = savesNoContext
		if !f.Go() && p.storesPreserved(f) {
			answer = savesContext
		}
		p.contexts[f.index].Store(answer)
	}
	return answer == savesContext
}

func (p *Program) storesPreserved(fn Function) bool {
	const (
		fewest  = 3  // 32-bit x86 has four, and glibc encrypts one
		longest = 16 // instructions before that many are stored
	)
	spec, conv := p.Code.Spec(), p.Platform.C
	var code ir.Builder
	var written, stored ir.RegSet
	count := 0
	w := fn.Block(0).Walk()
	w = w.Ahead()
	for range longest {
		code.Reset()
		if !w.Decode() || w.Inst.Flow != arch.Next && w.Inst.Flow != arch.Jump {
			return false
		}
		if w.Inst.Flow == arch.Jump { // _setjmp sets an argument, and goes on in __sigsetjmp
			w = p.Code.Walk(w.Inst.Destination(), arch.Unbounded)
			continue
		}
		w.Operations(&code)
		usesStack := step{ops: code.Ops}.reads(spec.SP)
		for _, op := range code.Ops {
			if op.Code == ir.Put {
				written = written.With(op.Reg)
			}
			if op.Code != ir.Store || code.Ops[op.B].Code != ir.Get {
				continue
			}
			r := code.Ops[op.B].Reg
			if !conv.Preserved.Has(r) || written.Has(r) || stored.Has(r) {
				continue
			}
			if usesStack { // an ordinary prologue
				return false
			}
			stored = stored.With(r)
			count++
		}
		if count >= fewest {
			return true
		}
	}
	return false
}
