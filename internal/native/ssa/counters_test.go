package ssa_test

import "testing"

func TestAByteOffsetBecomesAnIndex(t *testing.T) {
	code := x64(`
		31 c0                ; xor eax, eax
		c7 04 07 01 00 00 00 ; again: mov dword [rdi+rax], 1
		48 83 c0 04          ; add rax, 4
		48 3d 90 01 00 00    ; cmp rax, 400
		75 ed                ; jne again
		c3                   ; ret`)
	gives(t, "countItems", code, "Mul8(v1, 4)")
}

func TestAnOffsetThatIsStoredStays(t *testing.T) {
	code := x64(`
		31 c0             ; xor eax, eax
		48 89 04 07       ; again: mov [rdi+rax], rax
		48 83 c0 08       ; add rax, 8
		48 3d 90 01 00 00 ; cmp rax, 400
		75 f0             ; jne again
		c3                ; ret`)
	keeps(t, "countItems", code, "Add8(v1, 8)")
}
