	.text
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align 8
.LC0:
	.string	"0123456789abcdefghijklmnopqrstuvwxyz"
	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	subq	$88, %rsp
	.cfi_def_cfa_offset 96
	movq	%rsi, %rcx
	movq	%rdi, %r10
	movq	%rsi, %r11
	movb	$0, 71(%rsp)
	negq	%rcx
	movl	%edx, %edi
	leaq	.LC0(%rip), %r8
	cmovs	%rsi, %rcx
	leaq	71(%rsp), %rsi
	.p2align 4,,10
	.p2align 3
.L3:
	movq	%rcx, %rax
	xorl	%edx, %edx
	movq	%rsi, %r9
	divq	%rdi
	subq	$1, %rsi
	movzbl	(%r8,%rdx), %edx
	movb	%dl, (%rsi)
	movq	%rcx, %rdx
	movq	%rax, %rcx
	cmpq	%rdi, %rdx
	jnb	.L3
	testq	%r11, %r11
	jns	.L4
	movb	$45, -1(%rsi)
	leaq	-2(%r9), %rsi
.L4:
	movq	%r10, %rdi
	call	strcpy@PLT
	addq	$88, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
