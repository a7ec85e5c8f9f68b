package proto

import "rea/internal/native/ir"

// At -Oz, compilers spell `mov esi, 7` as `push 7; pop rsi`, and `mov rdx, rsi` as `push rsi; pop rdx`.

// A pushed is what one instruction stored at the new stack pointer.
type pushed struct {
	address, value fact
	exposed        mask // the register that it read, if that may hold a parameter
}

func (w *sweeper) notePushed(store *ir.Op) {
	if w.platform.Habits.PadsWithPushes && w.facts[store.A].kind == inFrame && w.movesSP(ir.Store) {
		w.push.address, w.push.value = w.facts[store.A], w.facts[store.B]
	}
}

// popsLastPush reports whether a load pops what the instruction before it pushed.
func (w *sweeper) popsLastPush(load *ir.Op) bool {
	return w.lastPush.address.kind == inFrame && w.lastPush.address == w.facts[load.A] && w.movesSP(ir.Load)
}

// moveThroughStack returns the value of such a pop. The push was then a use of its register, and no padding.
func (w *sweeper) moveThroughStack() fact {
	w.cur.use |= w.lastPush.exposed
	w.cur.wide |= w.lastPush.exposed
	return w.lastPush.value
}
