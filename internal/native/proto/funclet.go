package proto

import (
	"slices"

	"rea/internal/native/program"
)

// MSVC's handlers take nothing from their function but its frame. So they are swept after all other blocks,
// and what they do to registers changes nothing that is known of those.

// leadToEntrances starts a function that has handlers with a node for the runtime, which overwrites every register.
func (w *sweeper) leadToEntrances() {
	entrances := w.s.fn.Entrances()
	if len(entrances) == 0 {
		return
	}
	w.cur = node{call: -1}
	at := w.endNode()
	w.pending = append(w.pending, pendingEdge{at, -(at + 1)}, pendingEdge{at, -(at + 2)})
	w.cur = node{call: -1, def: everyRegister, defBeyondByte: everyRegister, unwinds: true}
	w.endNode()
	for _, e := range entrances {
		if w.s.fn.Block(int(e.Block)).NeedsException() {
			w.pending = append(w.pending, pendingEdge{at + 1, e.Block})
		}
	}
	w.layout = w.s.fn.Layout(w.s.fn.Scopes())
}

// enterHandler sets the state at a block that only the runtime leads to.
func (w *sweeper) enterHandler(index int32) {
	w.state = state{}
	w.state[savedRegisters], w.state[overwrittenArgs] = fact{kind: bitSet}, fact{kind: bitSet}
	if w.layout == nil {
		return
	}
	entrances, funclets := w.s.fn.Entrances(), w.platform.Routines.Funclets
	e := entrances[slices.IndexFunc(entrances, func(e program.Entrance) bool { return e.Block == index })]
	if pointer := w.layout.FramePointer; pointer.Kind == program.InFrame {
		w.state[funclets.FramePointer] = fact{inFrame, uint64(pointer.N)}
	}
	w.state[funclets.Frame] = fact{inFrame, uint64(w.layout.Base)}
	w.state[w.spec.SP] = fact{inFrame, uint64(w.layout.SPAt(e.Depth))}
}

// afterUnwinding returns what holds at an entrance. Only an __except block is given a value, the exception's code.
func (t *solver) afterUnwinding(s *summary) resultFlow {
	f := resultFlow{reached: true}
	if s.fn.Scopes().Structured {
		f.defined, _ = t.firstResults(s.conv)
	}
	return f
}
