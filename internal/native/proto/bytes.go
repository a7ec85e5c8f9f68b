package proto

import "rea/internal/native/ir"

// MSVC passes a bool or a char by "mov dl, 1", and leaves the rest of the register as it was.
// Taken for an int, such an argument would be made of whatever the caller last had there.

// findByteParams notes the register parameters of which nothing reads more than the lowest byte.
func (t *solver) findByteParams(calleesFirst []*summary) {
	if !t.platform.Habits.LeavesUpperBytes {
		return
	}
	for _, s := range calleesFirst {
		if len(s.nodes) > 0 && !s.fn.Go() {
			elsewhere := s.pushedOnly | s.movedAside | s.homed | s.forwards&s.offered | s.wide
			s.bytes = s.params &^ elsewhere &^ t.wantedBeyondByte(s)
		}
	}
}

// wantedBeyondByte returns the registers whose upper bytes are live on entry. A callee that has not been
// looked at yet, as in a recursion, is taken to want all of its parameters.
func (t *solver) wantedBeyondByte(s *summary) mask {
	in, returned := make([]mask, len(s.nodes)), t.results(s)
	for changed := true; changed; {
		changed = false
		for i := len(s.nodes) - 1; i >= 0; i-- {
			n := &s.nodes[i]
			var wanted mask
			if n.returns {
				wanted = returned
			}
			for _, succ := range s.successors(n) {
				wanted |= in[succ]
			}
			if n.call >= 0 {
				wanted = wanted&^s.calls[n.call].clobbers() | s.calls[n.call].paramsBeyondByte()
			}
			// The upper bytes outlive a write to the lowest.
			wanted = wanted&^n.defBeyondByte | n.useBeyondByte
			changed = changed || wanted != in[i]
			in[i] = wanted
		}
	}
	return in[0]
}

func (c *call) paramsBeyondByte() mask {
	all, _ := c.params()
	if c.callee != nil {
		return all&^c.callee.bytes | c.needs
	}
	return all
}

// isSecondByte recognises the ah of "lahf; test ah, 0x44", with which MSVC compares floats. That reads nothing of eax.
func isSecondByte(op *ir.Op) bool { return op.Offset == 1 && op.Size == 1 }
