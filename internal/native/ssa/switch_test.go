package ssa_test

import "testing"

func TestATableJumpIsASwitchOnItsIndex(t *testing.T) {
	code := x64(`
		83 ff 02             ; cmp edi, 2
		77 15                ; ja other
		89 ff                ; mov edi, edi
		ff 24 fd 00 20 40 00 ; jmp [rdi*8+0x402000]
		b8 05 00 00 00       ; mov eax, 5
		c3                   ; ret
		b8 07 00 00 00       ; mov eax, 7
		c3                   ; ret
		b8 09 00 00 00       ; other: mov eax, 9
		c3                   ; ret`)
	code = withConstants(code, `0e 10 40 00 00 00 00 00 ; to the 5
		14 10 40 00 00 00 00 00 ; to the 7
		0e 10 40 00 00 00 00 00 ; to the 5`)
	gives(t, "recoverSwitches", code, "switch(p0) [0 2]")
}
