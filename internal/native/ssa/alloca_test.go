package ssa_test

import "testing"

// The memory starts 16 bytes above the stack pointer, so the allocation grows by that.
func TestAVariableFrameIsAnAllocation(t *testing.T) {
	code := x64(`
		55                   ; push rbp
		48 89 e5             ; mov rbp, rsp
		48 29 fc             ; sub rsp, rdi
		48 8d 7c 24 10       ; lea rdi, [rsp+16]
		ff 14 25 00 40 40 00 ; call [0x404000]
		c9                   ; leave
		c3                   ; ret`)
	code = importing(code, "puts")
	gives(t, "promote", code, "Alloca8(Add8(p0, 16))")
}
