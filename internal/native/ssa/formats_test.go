package ssa_test

import "testing"

func TestAFormatCountsTheArguments(t *testing.T) {
	code := x64(`
		bf 00 20 40 00       ; mov edi, 0x402000
		be 01 00 00 00       ; mov esi, 1
		ba 02 00 00 00       ; mov edx, 2
		31 c0                ; xor eax, eax
		ff 24 25 00 40 40 00 ; jmp [0x404000]`)
	code = importing(code, "printf")
	code = withConstants(code, `25 64 00 ; "%d"`)
	gives(t, "settleArguments", code, "Call(v1, Addr[0x402000], 1)")
}
