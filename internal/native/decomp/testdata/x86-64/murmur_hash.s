	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movq	%rdi, %rcx
	movq	%rsi, %rax
	movabsq	$-4132994306676758123, %rdi
	imulq	%rdi, %rax
	xorq	%rax, %rdx
	cmpq	$7, %rsi
	jbe	.L6
	leaq	-8(%rsi), %rax
	shrq	$3, %rax
	leaq	8(%rcx,%rax,8), %r9
	.p2align 4,,10
	.p2align 3
.L3:
	movq	(%rcx), %r8
	addq	$8, %rcx
	imulq	%rdi, %r8
	movq	%r8, %rax
	shrq	$47, %rax
	xorq	%r8, %rax
	imulq	%rdi, %rax
	xorq	%rdx, %rax
	imulq	%rdi, %rax
	movq	%rax, %rdx
	cmpq	%r9, %rcx
	jne	.L3
	andl	$7, %esi
.L2:
	testq	%rsi, %rsi
	je	.L4
	leaq	-1(%rsi), %rax
	.p2align 4,,10
	.p2align 3
.L5:
	movzbl	(%r9,%rax), %esi
	leal	0(,%rax,8), %ecx
	salq	%cl, %rsi
	xorq	%rsi, %rdx
	subq	$1, %rax
	jnb	.L5
	movabsq	$-4132994306676758123, %rax
	imulq	%rax, %rdx
.L4:
	movq	%rdx, %rax
	shrq	$47, %rax
	xorq	%rax, %rdx
	movabsq	$-4132994306676758123, %rax
	imulq	%rax, %rdx
	movq	%rdx, %rax
	shrq	$47, %rax
	xorq	%rdx, %rax
	ret
	.p2align 4,,10
	.p2align 3
.L6:
	movq	%rcx, %r9
	jmp	.L2
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
