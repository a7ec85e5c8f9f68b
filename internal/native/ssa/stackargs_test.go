package ssa_test

import "testing"

func TestPushesAreTheArgumentsOfAnUnknownFunction(t *testing.T) {
	code := x86(`
		6a 02             ; push 2
		6a 01             ; push 1
		ff 15 00 40 40 00 ; call [0x404000]
		83 c4 08          ; add esp, 8
		c3                ; ret`)
	code = importing(code, "mystery")
	gives(t, "settleArguments", code, "v2 = Load4(&-8) v3 = Load4(&-4) v4 = Call(v1, v2, v3)")
}

func TestASlotThatIsReadBackIsNoArgument(t *testing.T) {
	code := x86(`
		6a 02             ; push 2
		6a 01             ; push 1
		ff 15 00 40 40 00 ; call [0x404000]
		8b 44 24 04       ; mov eax, [esp+4]
		a3 10 30 40 00    ; mov [0x403010], eax
		83 c4 08          ; add esp, 8
		c3                ; ret`)
	code = importing(code, "mystery")
	gives(t, "settleArguments", code, "v2 = Load4(&-8) Call(v1, v2)")
}
