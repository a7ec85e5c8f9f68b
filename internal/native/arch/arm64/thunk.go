package arm64

import "rea/internal/native/arch"

// calledThrough returns the register that a bl really calls, if it enters a thunk of -mharden-sls:
// `mov x16, x2; br x16`.
func (c *cpu) calledThrough(flow arch.Flow, address uint64) (register int, ok bool) {
	const moveToX16, branchToX16 word = 0xaa0003f0, 0xd61f0200
	if flow != arch.Call || c.memory == nil {
		return 0, false
	}
	code := c.memory.Bytes(address)
	move, _ := fetch(code)
	if !move.is(0xffe0ffff, moveToX16) {
		return 0, false
	}
	branch, _ := fetch(code[4:])
	return move.rm(), branch == branchToX16
}
