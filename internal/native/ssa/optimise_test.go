package ssa_test

import "testing"

func TestFoldFindsTheStackPointerInALoop(t *testing.T) {
	code := x64(`
		57       ; again: push rdi
		5a       ; pop rdx
		ff ce    ; dec esi
		75 fa    ; jnz again
		48 89 d0 ; mov rax, rdx
		c3       ; ret`)
	gives(t, "fold", code, "Load8(&-8)")
}

func TestFoldDecidesAKnownBranch(t *testing.T) {
	code := x64(`
		31 c0          ; xor eax, eax
		eb 00          ; jmp test
		85 c0          ; test: test eax, eax
		74 02          ; jz done
		89 07          ; mov [rdi], eax
		b8 03 00 00 00 ; done: mov eax, 3
		c3             ; ret`)
	gives(t, "fold", code, "b0: return(3)")
}

func TestOptimiseNarrowsToTheBytesThatAreUsed(t *testing.T) {
	code := x64(`
		48 8b 0f    ; mov rcx, [rdi]
		48 83 c1 05 ; add rcx, 5
		89 0e       ; mov [rsi], ecx
		c3          ; ret`)
	gives(t, "optimise", code, "Load4(p0)")
}

func TestOptimiseSplitsVectorLanes(t *testing.T) {
	code := x64(`
		f3 0f 7e 07 ; movq xmm0, [rdi]
		66 0f fe c0 ; paddd xmm0, xmm0
		66 0f d6 06 ; movq [rsi], xmm0
		c3          ; ret`)
	gives(t, "optimise", code, "Load4(Add8(p0, 4))")
}

func TestOptimiseKeepsALoadThatIsUsedWhole(t *testing.T) {
	code := x64(`
		48 8b 0f ; mov rcx, [rdi]
		89 0e    ; mov [rsi], ecx
		48 89 0a ; mov [rdx], rcx
		c3       ; ret`)
	keeps(t, "optimise", code, "Load8(p0)")
}
