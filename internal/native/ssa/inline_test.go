package ssa_test

import "testing"

func TestALoadIsWrittenInsideItsUser(t *testing.T) {
	code := x64(`
		8b 0f ; mov ecx, [rdi]
		89 0e ; mov [rsi], ecx
		c3    ; ret`)
	gives(t, "inline", code, "Store4(p1, Load4(p0))")
}

func TestALoadPassesAStoreToAnotherMember(t *testing.T) {
	code := x64(`
		8b 0f                ; mov ecx, [rdi]
		c7 47 04 00 00 00 00 ; mov dword [rdi+4], 0
		89 0e                ; mov [rsi], ecx
		c3                   ; ret`)
	gives(t, "inline", code, "Store4(p1, Load4(p0))")
}

func TestALoadDoesNotPassAStoreThatMayChangeIt(t *testing.T) {
	code := x64(`
		8b 0f             ; mov ecx, [rdi]
		c7 02 00 00 00 00 ; mov dword [rdx], 0
		89 0e             ; mov [rsi], ecx
		c3                ; ret`)
	keeps(t, "inline", code, "v1 = Load4(p0) Store4(p2, 0) Store4(p1, v1)")
}

func TestACallDoesNotBecomeConditional(t *testing.T) {
	code := x64(`
		53                   ; push rbx
		89 fb                ; mov ebx, edi
		ff 14 25 00 40 40 00 ; call [0x404000]
		85 db                ; test ebx, ebx
		0f 44 c3             ; cmovz eax, ebx
		5b                   ; pop rbx
		c3                   ; ret`)
	code = importing(code, "rand")
	keeps(t, "inline", code, "v1 = Call4(rand)")
}
