	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"."
	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L2:
	cmpb	$47, -1(%rsi,%rdi)
	leaq	-1(%rsi), %rax
	jne	.L18
	movq	%rax, %rsi
.L4:
	cmpq	$1, %rsi
	ja	.L2
.L18:
	movq	%rsi, %rdx
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L21:
	cmpb	$47, -1(%rdx,%rdi)
	leaq	-1(%rdx), %rax
	je	.L6
	movq	%rax, %rdx
.L3:
	testq	%rdx, %rdx
	jne	.L21
.L6:
	cmpq	%rsi, %rdx
	je	.L12
	subq	%rdx, %rsi
	leaq	(%rdi,%rdx), %rax
	movq	%rsi, %rdx
	subq	$1, %rdx
	jne	.L9
	jmp	.L19
	.p2align 4,,10
	.p2align 3
.L23:
	subq	$1, %rdx
	je	.L22
.L9:
	cmpb	$46, (%rax,%rdx)
	jne	.L23
	ret
	.p2align 4,,10
	.p2align 3
.L22:
	movq	%rsi, %rdx
	ret
	.p2align 4,,10
	.p2align 3
.L12:
	leaq	.LC0(%rip), %rax
.L19:
	movl	$1, %edx
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
