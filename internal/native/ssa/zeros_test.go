package ssa_test

import "testing"

func TestAValueTestedToBeZeroIsZero(t *testing.T) {
	code := x64(`
		85 ff ; test edi, edi
		75 02 ; jnz done
		89 3e ; mov [rsi], edi
		c3    ; done: ret`)
	gives(t, "useKnownZeros", code, "Store4(p1, 0)")
}

func TestAValueTestedNotToBeZeroStays(t *testing.T) {
	code := x64(`
		85 ff ; test edi, edi
		74 02 ; jz done
		89 3e ; mov [rsi], edi
		c3    ; done: ret`)
	keeps(t, "useKnownZeros", code, "Store4(p1, p0)")
}
