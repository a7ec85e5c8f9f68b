package ssa_test

import "testing"

func TestEachResultGetsItsOwnReturn(t *testing.T) {
	code := x64(`
		b8 05 00 00 00 ; mov eax, 5
		85 ff          ; test edi, edi
		74 05          ; jz done
		b8 07 00 00 00 ; mov eax, 7
		c3             ; done: ret`)
	gives(t, "separateReturns", code, "return(7)")
}

func TestAReturnWithAnEffectIsNotRepeated(t *testing.T) {
	code := x64(`
		b8 05 00 00 00 ; mov eax, 5
		85 ff          ; test edi, edi
		74 05          ; jz done
		b8 07 00 00 00 ; mov eax, 7
		89 06          ; done: mov [rsi], eax
		c3             ; ret`)
	keeps(t, "separateReturns", code, "Phi4(")
}
