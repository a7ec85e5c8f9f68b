package ssa_test

import "testing"

func TestALoopTestsItsCounterAfterTheStep(t *testing.T) {
	code := x64(`
		89 37    ; again: mov [rdi], esi
		83 fe 01 ; cmp esi, 1
		8d 76 ff ; lea esi, [rsi-1]
		75 f6    ; jnz again
		c3       ; ret`)
	gives(t, "testSteppedValue", code, "if(Ne1(v2, 0))")
}

// The old pointer is stored after the new one is read through.
func TestAStepIsTakenAgainWhereItsCounterDies(t *testing.T) {
	code := x64(`
		48 8d 47 08 ; again: lea rax, [rdi+8]
		48 8b 10    ; mov rdx, [rax]
		48 89 06    ; mov [rsi], rax
		48 89 39    ; mov [rcx], rdi
		48 89 c7    ; mov rdi, rax
		48 85 d2    ; test rdx, rdx
		75 eb       ; jnz again
		c3          ; ret`)
	gives(t, "repeatSteps", code, "x0 = Phi8(p0, Add8(x0, 8))")
}
