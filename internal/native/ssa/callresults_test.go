package ssa_test

import "testing"

func TestACallIsItsOneResult(t *testing.T) {
	code := x64(`
		53                   ; push rbx
		ff 14 25 00 40 40 00 ; call [0x404000]
		48 ff c0             ; inc rax
		5b                   ; pop rbx
		c3                   ; ret`)
	code = importing(code, "strlen")
	gives(t, "settleCalls", code, "v1 = Call8(strlen, p0) return(Add8(v1, 1))")
}

func TestACallKeepsTwoResults(t *testing.T) {
	code := x64(`
		53                   ; push rbx
		ff 14 25 00 40 40 00 ; call [0x404000]
		48 01 d0             ; add rax, rdx
		5b                   ; pop rbx
		c3                   ; ret`)
	code = importing(code, "mystery")
	keeps(t, "settleCalls", code, "Result8[1](v1)")
}
