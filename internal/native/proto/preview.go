package proto

import (
	"rea/internal/native/arch"
	"rea/internal/native/program"
)

// preview finds how much s pops, which the sweeps of its callers need to follow their stack pointers.
func (w *sweeper) preview(s *summary) {
	if !s.conv.CalleesMayPop && !s.conv.PopsResultPointer {
		return
	}
	var jump program.Block
	for _, b := range s.fn.Blocks() {
		switch b.Exit() {
		case program.Returns:
			last := lastInstruction(b)
			w.code.Reset()
			last.Operations(&w.code)
			s.pops = int(min(w.code.Ops[len(w.code.Ops)-1].Imm, maxStackArgs))
			return
		case program.TailCalls:
			if !jump.Exists() || !w.jumpTarget(b).Exists() || !w.jumpTarget(b).NoReturn() {
				jump = b
			}
		}
	}
	if jump.Exists() && s.conv.CalleesMayPop {
		w.previewJump(s, jump)
	}
}

func lastInstruction(b program.Block) arch.Walker {
	code := b.Walk()
	for code.Decode() && code.After().PC < b.End() {
	}
	return code
}

// jumpTarget returns the function that a block jumps or falls into, if it is known.
func (w *sweeper) jumpTarget(b program.Block) program.Function {
	switch last := lastInstruction(b).Inst; last.Flow {
	case arch.Jump:
		return Destination(w.program.FunctionAt(last.Target))
	case arch.IndirectJump:
		return program.Function{}
	}
	return Destination(w.program.FunctionAt(b.End()))
}

// previewJump is for a function that leaves its return to another.
func (w *sweeper) previewJump(s *summary, jump program.Block) {
	target := w.jumpTarget(jump)
	if target.Exists() && target.Import() == nil {
		s.jumpsTo = &w.summaries[target.Index()]
		return
	}
	c := call{declared: s.conv.unknown}
	if target.Exists() {
		c.declared = w.imported(target.Import().Name, s.conv)
	} else if r := w.program.Image.RelocationAt(lastInstruction(jump).Inst.Data); r != nil && r.Import >= 0 {
		c.declared = w.imported(w.program.Image.Imports[r.Import].Name, s.conv)
	}
	s.pops, s.popsUnseen = c.declared.proto.Pops, c.popsUnknown()
}

// inheritPops gives each such function the pops of the one that returns for it.
func (t *solver) inheritPops() {
	const mostHops = 8 // jumps may form a ring
	for i := range t.summaries {
		s, last := &t.summaries[i], &t.summaries[i]
		for hops := 0; last.jumpsTo != nil && hops < mostHops; hops++ {
			last = last.jumpsTo
		}
		s.pops, s.popsUnseen = last.pops, last.popsUnseen
	}
}
