package proto

import (
	"rea/internal/format/image"
	"rea/internal/native/arch"
	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/library"
)

// addCall records a call of target and returns its index.
func (w *sweeper) addCall(pc uint64, target fact, tail bool) int32 {
	conv := w.s.abi
	c := call{pc: pc, declared: conv.unknown, floats: -1, tail: tail}
	if target.kind == fromSlot {
		switch r := w.program.Image.RelocationAt(target.n); {
		case r == nil:
		case r.Kind == image.TLSDescriptor:
			c.declared = w.tlsDescriptor
		case r.Kind == image.External && r.Import >= 0:
			c.imported = &w.program.Image.Imports[r.Import]
		case r.Kind == image.Internal && IsFixed(w.program.Image, target.n):
			target = fact{constant, r.Target}
		}
	}
	if target.kind == constant {
		if fn := Destination(w.program.FunctionAt(target.n)); fn.Exists() && fn.Import() != nil {
			c.imported = fn.Import()
		} else if fn.Exists() {
			c.callee, c.declared = &w.summaries[fn.Index()], nil
			c.pops = int32(c.callee.pops)
		}
	}
	if c.imported != nil {
		c.declared = w.library(c.imported.Name, conv)
		c.pops = int32(c.declared.proto.Pops)
		w.noteFormat(&c)
	}
	if r := conv.FloatCount; r != ir.NoReg && w.state[r].kind == constant && w.state[r].n&0xff <= 8 {
		c.floats = int8(w.state[r].n)
	}
	w.noteHandedOn(&c)
	w.calls = append(w.calls, c)
	return int32(len(w.calls) - 1)
}

// IsFixed reports whether the pointer at address keeps the value that the loader gave it.
func IsFixed(img *image.Image, address uint64) bool {
	s := img.SectionAt(address)
	return s != nil && (s.Constant || s.Slots)
}

// Destination follows thunks to the function that does the work.
func Destination(fn program.Function) program.Function {
	for hops := 0; fn.Exists() && fn.Thunk().Exists() && hops < 8; hops++ {
		fn = fn.Thunk()
	}
	return fn
}

// noteFormat adds the registers that a constant format string consumes.
func (w *sweeper) noteFormat(c *call) {
	p := c.declared.proto
	if p.Format < 0 || p.Params[p.Format].Reg >= trackedRegs {
		return
	}
	address := w.state[p.Params[p.Format].Reg]
	if address.kind != constant {
		return
	}
	format, _ := FormatAt(w.program.Image, address.n)
	types, _ := FormatArguments(format, p.Scanf, w.Model)
	placer := NewPlacer(p.Convention, w.spec.PointerSize, p.Params)
	for _, t := range types {
		if slot := placer.Next(t.Size, t.Kind == ctype.Float, true); slot.Reg != ir.NoReg {
			c.formatted |= w.regs.bit[slot.Reg]
		}
	}
}

// returnFrom applies a call's effect on the sweep's state.
func (w *sweeper) returnFrom(c *call, at *arch.Walker) {
	if c.unknown() && w.spec.PointerSize == 4 && w.program.ABI == arch.Windows {
		c.pops = w.guessPops(at.Ahead())
	}
	sp := w.state[w.spec.SP]
	for r := range w.s.abi.volatile.All() {
		if r >= trackedRegs {
			break
		}
		if c.callee == nil || !c.callee.probesStack {
			w.state[r] = fact{}
		}
	}
	sp.n += uint64(c.pops)
	w.state[w.spec.SP], w.afterCall, w.pushed = sp, true, 0
}

// guessPops estimates what an unknown stdcall function removes from the stack.
// MinGW reserves those bytes again at once; MSVC pushes them and does nothing after.
func (w *sweeper) guessPops(following arch.Walker) int32 {
	var code ir.Builder
	for range 3 {
		code.Reset()
		if !following.Lift(&code) {
			break
		}
		for _, op := range code.Ops {
			if op.Code == ir.Store || op.Code.IsControl() {
				return w.pushed
			}
			if op.Code != ir.Put || op.Reg != w.spec.SP {
				continue
			}
			if change := code.Ops[op.A]; change.Code == ir.Sub && code.Ops[change.B].Code == ir.Const {
				return int32(code.Ops[change.B].Imm)
			}
			return 0
		}
	}
	return w.pushed
}

// library returns what is known of an import.
func (t *Table) library(name string, conv *abi) *foreign {
	if known, ok := t.imports.Load(name); ok {
		return known.(*foreign)
	}
	result := conv.unknown
	if sig := library.Lookup(name, t.Model); sig != nil && conv.Goroutine == ir.NoReg {
		if p := Declare(t.spec, conv.Convention, sig.Type); p != nil {
			p.Format, p.Scanf = sig.Format, sig.FormatKind == library.Scanf
			if sig.Stdcall && t.spec.PointerSize == 4 {
				placer := NewPlacer(conv.Convention, 4, p.Params)
				p.Pops = placer.StackUsed()
			}
			if name == "___tls_get_addr" && len(p.Params) == 1 {
				p.Params[0].Reg = conv.IntResults[0]
			}
			result = t.foreignOf(p)
		}
	}
	if conv.Goroutine == ir.NoReg {
		t.imports.Store(name, result)
	}
	return result
}

func (t *Table) foreignOf(p *Prototype) *foreign {
	f := &foreign{proto: p, clobbers: t.regs.maskOf(p.Clobbers)}
	for _, s := range p.Params {
		if s.Reg != ir.NoReg {
			f.params |= t.regs.bit[s.Reg]
			if s.Size > 4 {
				f.wide |= t.regs.bit[s.Reg]
			}
		}
	}
	for _, s := range p.Results {
		f.results |= t.regs.maskOf(ir.Regs(s.Reg, s.High))
	}
	if p.Unknown {
		f.results = t.regs.bit[p.Convention.IntResults[0]]
	}
	return f
}
