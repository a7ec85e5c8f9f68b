package decomp_test

import (
	"testing"

	"rea/internal/fixture"
)

// Older Rust calls such a probe for a large frame, and a stripped file has no name for it.
func TestAProbeOnLinuxKeepsTheSizeAndTheArguments(t *testing.T) {
	source := fixture.Write(t, "probe.s", `.intel_syntax noprefix
.text
.Lprobe:
push rbp
mov rbp, rsp
mov r11, rax
1: sub rsp, 4096
test [rsp+8], rsp
sub r11, 4096
cmp r11, 4096
ja 1b
leave
ret
.globl f
.type f, @function
f:
mov eax, 20008
call .Lprobe
sub rsp, rax
mov rsi, rdi
mov rdi, rsp
call strcpy@PLT
movzx eax, byte ptr [rsp+5]
add rsp, 20008
ret
`)
	open(t, fixture.GCC.CompileFile(t, source, "-shared", "-s")).shows("f", `\{\n  char local_4e28\[\d+\];\n  strcpy\(local_4e28, `)
}
