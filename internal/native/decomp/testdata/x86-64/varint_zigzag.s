	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	testq	%rsi, %rsi
	je	.L6
	leaq	(%rdi,%rsi,8), %r9
	movq	%rdx, %rax
	xorl	%r8d, %r8d
	.p2align 4,,10
	.p2align 3
.L5:
	movq	%r8, %rcx
	movq	(%rdi), %r8
	movq	%r8, %rsi
	subq	%rcx, %rsi
	leaq	(%rsi,%rsi), %rcx
	sarq	$63, %rsi
	xorq	%rsi, %rcx
	cmpq	$127, %rcx
	jbe	.L7
	.p2align 4,,10
	.p2align 3
.L4:
	movl	%ecx, %esi
	addq	$1, %rax
	shrq	$7, %rcx
	orl	$-128, %esi
	movb	%sil, -1(%rax)
	cmpq	$127, %rcx
	ja	.L4
.L7:
	movq	%rax, %rsi
	addq	$8, %rdi
	addq	$1, %rax
	movb	%cl, (%rsi)
	cmpq	%rdi, %r9
	jne	.L5
	subq	%rdx, %rax
	ret
.L6:
	xorl	%eax, %eax
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
