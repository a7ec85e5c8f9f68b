package ssa_test

import "testing"

func TestACounterIsOneVariable(t *testing.T) {
	code := x64(`
		89 37 ; again: mov [rdi], esi
		ff ce ; dec esi
		75 fa ; jnz again
		c3    ; ret`)
	gives(t, "coalesce", code, "x1 = Phi4(p1, x1)")
}

func TestValuesThatAreLiveTogetherGetTwoVariables(t *testing.T) {
	code := x64(`
		89 f0 ; mov eax, esi
		89 07 ; again: mov [rdi], eax
		ff c8 ; dec eax
		75 fa ; jnz again
		89 37 ; mov [rdi], esi
		c3    ; ret`)
	gives(t, "coalesce", code, "x2 = Phi4(p1, x2)")
}
