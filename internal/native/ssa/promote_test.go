package ssa_test

import "testing"

func TestASpillBecomesAValue(t *testing.T) {
	code := x64(`
		48 89 7c 24 f8 ; mov [rsp-8], rdi
		48 8b 44 24 f8 ; mov rax, [rsp-8]
		c3             ; ret`)
	gives(t, "promote", code, "b0: return(p0)")
}

func TestACellWhoseAddressEscapesStays(t *testing.T) {
	code := x64(`
		48 83 ec 18             ; sub rsp, 24
		48 c7 04 24 01 00 00 00 ; mov qword [rsp], 1
		48 89 e7                ; mov rdi, rsp
		ff 14 25 00 40 40 00    ; call [0x404000]
		48 8b 04 24             ; mov rax, [rsp]
		48 83 c4 18             ; add rsp, 24
		c3                      ; ret`)
	code = importing(code, "mystery")
	keeps(t, "promote", code, "Load8(&-24)")
}

// It may be a member of the object that the callee is given.
func TestACellAboveAnEscapeStays(t *testing.T) {
	code := x64(`
		48 83 ec 18                ; sub rsp, 24
		48 c7 44 24 08 01 00 00 00 ; mov qword [rsp+8], 1
		48 89 e7                   ; mov rdi, rsp
		ff 14 25 00 40 40 00       ; call [0x404000]
		48 8b 44 24 08             ; mov rax, [rsp+8]
		48 83 c4 18                ; add rsp, 24
		c3                         ; ret`)
	code = importing(code, "mystery")
	keeps(t, "promote", code, "Load8(&-16)")
}

// time writes one item.
func TestACellBeyondTheCalleesReachIsPromoted(t *testing.T) {
	code := x64(`
		48 83 ec 18                ; sub rsp, 24
		48 c7 44 24 08 01 00 00 00 ; mov qword [rsp+8], 1
		48 89 e7                   ; mov rdi, rsp
		ff 14 25 00 40 40 00       ; call [0x404000]
		48 8b 44 24 08             ; mov rax, [rsp+8]
		48 83 c4 18                ; add rsp, 24
		c3                         ; ret`)
	code = importing(code, "time")
	gives(t, "promote", code, "return(1)")
}

// No object lies across a saved register.
func TestACellBeyondAFenceIsPromoted(t *testing.T) {
	code := x64(`
		6a 01                   ; push 1
		53                      ; push rbx
		48 83 ec 08             ; sub rsp, 8
		48 89 e7                ; mov rdi, rsp
		ff 14 25 00 40 40 00    ; call [0x404000]
		48 83 c4 08             ; add rsp, 8
		5b                      ; pop rbx
		58                      ; pop rax
		48 89 04 25 10 30 40 00 ; mov [0x403010], rax
		c3                      ; ret`)
	code = importing(code, "mystery")
	gives(t, "promote", code, "Store8(Addr[0x403010], 1)")
}

// Rust fills the unset part of a word with whatever a register held.
func TestAWideMaskOfAnAddressIsNoAlignment(t *testing.T) {
	code := x64(`
		48 8d 44 24 f8                ; lea rax, [rsp-8]
		48 b9 00 00 00 00 ff ff ff ff ; mov rcx, 0xffffffff00000000
		48 21 c8                      ; and rax, rcx
		48 89 07                      ; mov [rdi], rax
		c3                            ; ret`)
	keeps(t, "promote", code, "&-8")
}
