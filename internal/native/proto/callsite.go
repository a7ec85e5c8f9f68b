package proto

import (
	"rea/internal/image"
	"rea/internal/native/arch"
	"rea/internal/native/ctype"
	"rea/internal/native/ir"
	"rea/internal/native/libsig"
	"rea/internal/native/program"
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
		if fn := Destination(w.program.FunctionAt(target.n)); fn != nil && fn.Import != nil {
			c.imported = fn.Import
		} else if fn != nil {
			c.callee, c.declared = &w.summaries[fn.Index], nil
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
	w.calls = append(w.calls, c)
	return int32(len(w.calls) - 1)
}

// IsFixed reports whether the pointer at address keeps the value that the loader gave it.
func IsFixed(img *image.Image, address uint64) bool {
	s := img.SectionAt(address)
	return s != nil && (s.Constant || s.Slots)
}

// Destination follows thunks to the function that does the work.
func Destination(fn *program.Function) *program.Function {
	for hops := 0; fn != nil && fn.Thunk != nil && hops < 8; hops++ {
		fn = fn.Thunk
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
func (w *sweeper) returnFrom(c *call, pc uint64, following []byte) {
	if c.unknown() && w.spec.PointerSize == 4 && w.program.ABI == arch.Windows {
		c.pops = w.guessPops(following, pc)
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
func (w *sweeper) guessPops(following []byte, pc uint64) int32 {
	var code ir.Builder
	for range 3 {
		code.Reset()
		length := w.program.CPU.Lift(&code, following, pc)
		if length == 0 {
			break
		}
		following = following[length:]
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
		return known.(*foreign) //nolint:errcheck // only this function stores there
	}
	result := conv.unknown
	if sig := libsig.Lookup(name, t.Model); sig != nil && conv.Goroutine == ir.NoReg {
		if p := Declare(t.spec, conv.Convention, sig.Type); p != nil {
			p.Format, p.Scanf = sig.Format, sig.FormatKind == libsig.Scanf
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

// guessArguments finds the registers that s prepares for each call whose callee
// does not say what it takes. Passing too many is harmless and too few is not,
// so every register written since the last call counts, with all before it.
func (t *Table) guessArguments(s *summary) {
	type flow struct{ valid, written, unread, untouched mask }
	in := make([]flow, len(s.nodes))
	for i := range in {
		in[i].valid = ^mask(0)
	}
	in[0].untouched = s.abi.args
	for changed := true; changed; {
		changed = false
		for i := range s.nodes {
			n, f := &s.nodes[i], in[i]
			f.valid |= n.def
			f.written |= n.def
			f.unread = f.unread&^n.use&^n.def | n.unread
			f.untouched &^= n.def
			if n.call >= 0 {
				c := &s.calls[n.call]
				c.offered = f.unread & f.valid & s.abi.args
				if c.unknown() || c.variadic() {
					guess := t.prefixes(s.abi, c, f.written&f.valid, f.valid)
					c.needs = c.formatted | guess
					c.doubtful = guess &^ f.unread
					c.valid = f.valid
					if c.unknown() {
						s.forwards |= f.untouched & f.valid
					}
				}
				// A result that is also the first argument register may be passed straight on.
				results := c.clobbers() & t.firstResults(s.abi)
				f.valid = f.valid&^c.clobbers() | results
				f.written = f.written&^c.clobbers()&^s.abi.args | results&c.certainResults()
				f.unread = f.unread&^s.abi.args | results&c.certainResults()
				f.untouched &^= c.clobbers()
			}
			for _, succ := range s.successors(n) {
				old := in[succ]
				in[succ] = flow{old.valid & f.valid, old.written | f.written, old.unread | f.unread, old.untouched | f.untouched}
				changed = changed || int(succ) <= i && in[succ] != old
			}
		}
	}
}

func (c *call) certainResults() mask {
	if c.callee != nil {
		return c.callee.abi.unknown.results
	}
	return c.declared.results
}

func (t *Table) firstResults(conv *abi) mask {
	return t.regs.bit[conv.IntResults[0]] | t.regs.bit[conv.FloatResults[0]]
}

// prefixes returns, for each class of argument register, the longest run from
// the first that is valid throughout and ends with a written one.
func (t *Table) prefixes(conv *abi, c *call, written, valid mask) mask {
	var all mask
	for class, order := range [2][]ir.Reg{conv.IntArgs, conv.FloatArgs} {
		if c.variadic() && (conv.VariadicOnStack || class == 1 && conv.Positional) {
			continue
		}
		var run mask
		for i, r := range order {
			bit := t.regs.bit[r]
			if class == 1 && c.variadic() && c.floats >= 0 {
				if i < int(c.floats) {
					all |= bit
				}
				continue
			}
			if bit&c.target != 0 || bit&valid == 0 && !conv.Positional {
				break
			}
			if !conv.Positional || class == 0 {
				run |= bit & valid
			}
			if bit&written != 0 {
				all |= run | bit
			}
		}
		// An argument register holds the target only when those before it are taken.
		if class == 0 && c.target&conv.args != 0 {
			all |= run
		}
	}
	return all
}
