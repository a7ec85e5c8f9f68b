package ssa_test

import "testing"

func TestACopyOfAnArgumentIsNotPassedTwice(t *testing.T) {
	code := x64(`
		48 8b 37             ; mov rsi, [rdi]
		48 89 f7             ; mov rdi, rsi
		ff 24 25 00 40 40 00 ; jmp [0x404000]`)
	code = importing(code, "mystery")
	gives(t, "settleArguments", code, "Call(v2, v1)")
}
