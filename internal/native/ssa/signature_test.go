package ssa_test

import "testing"

func TestAResultWithNoUpperHalfIsAnInt(t *testing.T) {
	code := x64(`
		8b 0f    ; mov ecx, [rdi]
		48 89 c8 ; mov rax, rcx
		c3       ; ret`)
	gives(t, "settleSignature", code, "return(Extract4(")
}

func TestAnX87ResultThatCameFromAFloatIsAFloat(t *testing.T) {
	code := x86(`
		d9 44 24 04 ; fld dword [esp+4]
		c3          ; ret`)
	gives(t, "settleSignature", code, "return(FConvert4(")
}

func TestAWideResultStaysWide(t *testing.T) {
	code := x64(`
		48 8b 07 ; mov rax, [rdi]
		c3       ; ret`)
	keeps(t, "settleSignature", code, "v1 = Load8(p0) return(v1)")
}
