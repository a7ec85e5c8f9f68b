package ssa_test

import "testing"

func TestVectorLanesAreALoop(t *testing.T) {
	code := x64(`
		f3 0f 6f 07 ; movdqu xmm0, [rdi]
		66 0f fc c0 ; paddb xmm0, xmm0
		f3 0f 7f 07 ; movdqu [rdi], xmm0
		c3          ; ret`)
	gives(t, "reroll", code, "if(Ne1(v3, 16)) b1 b2")
}

func TestLanesThatMayOverlapTheirInputGoThroughALocal(t *testing.T) {
	code := x64(`
		f3 0f 6f 06 ; movdqu xmm0, [rsi]
		66 0f fc c0 ; paddb xmm0, xmm0
		f3 0f 7f 07 ; movdqu [rdi], xmm0
		c3          ; ret`)
	gives(t, "reroll", code, "MoveBytes[16](p0, &")
}

func TestAFewLanesAreNotWorthALoop(t *testing.T) {
	code := x64(`
		f3 0f 6f 07 ; movdqu xmm0, [rdi]
		66 0f fe c0 ; paddd xmm0, xmm0
		f3 0f 7f 07 ; movdqu [rdi], xmm0
		c3          ; ret`)
	keeps(t, "reroll", code, "Store4(v6, Mul4(v7, 2))")
}
