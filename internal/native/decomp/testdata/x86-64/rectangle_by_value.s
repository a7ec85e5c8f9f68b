	.text
	.p2align 4
	.type	area, @function
area:
	.cfi_startproc
	movq	16(%rdi), %rax
	movq	(%rdi), %rcx
	xorl	%edx, %edx
	cmpq	%rcx, %rax
	jle	.L1
	movq	24(%rdi), %rsi
	movq	8(%rdi), %rdi
	cmpq	%rdi, %rsi
	jle	.L1
	subq	%rcx, %rax
	subq	%rdi, %rsi
	imulq	%rsi, %rax
	movq	%rax, %rdx
.L1:
	movq	%rdx, %rax
	ret
	.cfi_endproc
	.size	area, .-area
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movq	48(%rsp), %rbx
	movq	56(%rsp), %r11
	movq	64(%rsp), %r10
	movq	72(%rsp), %r9
	leaq	16(%rsp), %rdi
	call	area
	movq	%rax, %r8
	cmpq	%rbx, 16(%rsp)
	jge	.L7
	movq	%rbx, 16(%rsp)
.L7:
	cmpq	%r11, 24(%rsp)
	jge	.L8
	movq	%r11, 24(%rsp)
.L8:
	cmpq	%r10, 32(%rsp)
	jle	.L9
	movq	%r10, 32(%rsp)
.L9:
	cmpq	%r9, 40(%rsp)
	jle	.L10
	movq	%r9, 40(%rsp)
.L10:
	leaq	16(%rsp), %rdi
	call	area
	popq	%rbx
	.cfi_def_cfa_offset 8
	movq	%rax, %rdx
	movq	%r8, %rax
	subq	%rdx, %rax
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
