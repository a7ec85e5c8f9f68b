package ssa_test

import "testing"

func TestALoadMovesToTheBranchThatUsesIt(t *testing.T) {
	code := x64(`
		44 8b 07 ; mov r8d, [rdi]
		85 f6    ; test esi, esi
		74 03    ; jz done
		44 89 02 ; mov [rdx], r8d
		c3       ; done: ret`)
	gives(t, "sinkLoads", code, "v1 = Load4(p0) Store4(p2, v1)")
}

func TestALoadStaysBeforeAStore(t *testing.T) {
	code := x64(`
		44 8b 07          ; mov r8d, [rdi]
		c7 01 00 00 00 00 ; mov dword [rcx], 0
		85 f6             ; test esi, esi
		74 03             ; jz done
		44 89 02          ; mov [rdx], r8d
		c3                ; done: ret`)
	keeps(t, "sinkLoads", code, "b0: v1 = Load4(p0)")
}

func TestAValueMovesToTheBranchThatUsesIt(t *testing.T) {
	code := x64(`
		0f af fe          ; imul edi, esi
		c7 01 00 00 00 00 ; mov dword [rcx], 0
		85 f6             ; test esi, esi
		74 02             ; jz done
		89 3a             ; mov [rdx], edi
		c3                ; done: ret`)
	gives(t, "sink", code, "Store4(p2, Mul4(p0, p1))")
}

func TestAValueDoesNotMoveIntoALoop(t *testing.T) {
	code := x64(`
		0f af fe ; imul edi, esi
		89 3a    ; again: mov [rdx], edi
		ff ce    ; dec esi
		75 fa    ; jnz again
		c3       ; ret`)
	keeps(t, "sink", code, "b0: v1 = Mul4(p0, p1)")
}
