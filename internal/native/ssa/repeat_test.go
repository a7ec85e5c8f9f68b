package ssa_test

import "testing"

func TestEachAccessSpellsOutItsAddress(t *testing.T) {
	code := x64(`
		83 47 08 01 ; add dword [rdi+8], 1
		c3          ; ret`)
	gives(t, "repeatCheapValues", code, "Load4(Add8(p0, 8))")
}

func TestAProductIsNotRepeated(t *testing.T) {
	code := x64(`
		48 0f af fe ; imul rdi, rsi
		48 89 3a    ; mov [rdx], rdi
		48 89 39    ; mov [rcx], rdi
		c3          ; ret`)
	keeps(t, "repeatCheapValues", code, "v1 = Mul8(p0, p1)")
}
