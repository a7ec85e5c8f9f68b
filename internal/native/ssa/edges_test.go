package ssa_test

import "testing"

func TestAnEdgeFromABranchToAPhiGetsABlock(t *testing.T) {
	code := x64(`
		89 37 ; again: mov [rdi], esi
		ff ce ; dec esi
		75 fa ; jnz again
		c3    ; ret`)
	gives(t, "prepareEdges", code, "b3 b2 b2: return() b3: goto b1")
}
