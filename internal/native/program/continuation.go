package program

import "slices"

// On 32-bit Windows, a catch block and the code at which its function then goes on lie within that function,
// and only pointers lead to them. So they may be taken for functions before their own is found.

// resumedFunction returns the function that the guess d.all[i] is such a part of, or nil.
func (e *explorer) resumedFunction(i int) *candidate {
	const mostHandlers = 64
	if !e.Platform.Habits.LinksHandlersOnStack {
		return nil
	}
	for _, c := range slices.Backward(e.all[max(i-mostHandlers, 0):i]) {
		startsThere := func(entrance Entrance) bool { return c.blocks[entrance.Block].start == e.all[i].entry }
		if slices.ContainsFunc(c.entrances, startsThere) {
			return c
		}
	}
	return nil
}

// resumesAfterCatch reports whether a guess that c runs into is such a part of c, rather than c's owner.
func resumesAfterCatch(part, c *candidate) bool {
	return part.origin == guessed && part.entry > c.entry && c.registered != 0
}
