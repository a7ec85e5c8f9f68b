package proto

import (
	"rea/internal/format/image"
	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/types/decl"
)

// addCall records a call of target and returns its index.
func (w *sweeper) addCall(pc uint64, target fact, tail bool) int32 {
	conv := w.s.conv
	c := call{pc: pc, declared: conv.unknown, floats: -1, tail: tail, justSet: w.cur.unread}
	if w.s.fn.GoAssembly() {
		c.declared = w.specials[fromGoAssembly]
	}
	if target.kind == getter {
		c.declared = w.specials[tlvGetter]
	}
	if target.kind == fromSlot {
		c.through = target.n
		switch r := w.program.Image.RelocationAt(target.n); {
		case r == nil:
		case r.Kind == image.TLSDescriptor:
			c.declared = w.specials[tlsDescriptor]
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
		c.declared = w.imported(c.imported.Name, conv)
		c.pops = int32(c.declared.proto.Pops)
		w.noteFormat(&c)
		w.noteShown(&c)
	}
	if r := conv.FloatCount; r != ir.NoReg && w.state[r].kind == constant && int(uint8(w.state[r].n)) <= len(conv.FloatArgs) {
		c.floats = int8(w.state[r].n)
	}
	if conv.CalleesMayPop {
		c.pushed, c.pushedBytes = w.pushedFor(&c), w.state.pushed()
	}
	w.noteSwiftCall(&c)
	w.noteHandedOn(&c)
	w.noteLikelyFormats(&c)
	w.noteUnknownCall(&c)
	if !w.noteCopyingCall(&c) {
		w.survey.noteCall(&c, w.state[w.spec.SP])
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
func Destination(fn program.Function) program.Function {
	const mostHops = 8 // thunks may form a ring
	for hops := 0; fn.Exists() && fn.Thunk().Exists() && hops < mostHops; hops++ {
		fn = fn.Thunk()
	}
	return fn
}

// noteFormat adds the registers that a constant format string consumes.
func (w *sweeper) noteFormat(c *call) {
	p := c.declared.proto
	if p.Format() == decl.NoFormat {
		return
	}
	holder := p.Params[len(p.Params)-1].Reg()
	if holder >= trackedRegs || w.state[holder].kind != constant {
		return
	}
	format, _ := p.FormatAt(w.program.Image, w.state[holder].n)
	arguments, _ := p.FormatArguments(format)
	for _, argument := range arguments {
		c.formatted |= w.regs.maskOf(argument.Registers())
	}
}

// returnFrom applies a call's effect on the sweep's state.
func (w *sweeper) returnFrom(c *call) {
	w.settleOpenCall()
	if c.popsUnknown() && w.s.conv.CalleesMayPop {
		c.pops = w.openCallPops(c)
	}
	sp := w.state[w.spec.SP]
	lost := w.s.conv.volatile
	if c.callee == nil {
		lost = lost.Intersect(c.declared.proto.Clobbers)
	}
	for r := range lost.All() {
		if r >= trackedRegs {
			break
		}
		w.state[r] = fact{}
	}
	if result := w.s.conv.IntResults[0]; lost.Has(result) {
		w.state[result] = fact{callResult, uint64(len(w.calls) - 1)}
	}
	w.callInBlock = len(w.calls) - 1
	sp.n += uint64(c.pops)
	w.state[w.spec.SP] = sp
	w.afterCall = true
	w.state.setPushed(0)
	w.state.addOutstanding(-c.pops)
	w.pops.freeing = true
}
