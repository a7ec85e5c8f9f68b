	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movq	%rdi, %rcx
	xorl	%edi, %edi
	cmpb	$0, 32(%rcx)
	je	.L35
.L31:
	movq	%rdi, %rax
	ret
	.p2align 4,,10
	.p2align 3
.L35:
	movq	%rsi, %r8
	movl	24(%rcx), %esi
	movl	28(%rcx), %eax
	movq	%rdx, %r9
	leaq	24(%rsi), %rdi
	subq	%rax, %rdi
	movabsq	$-6148914691236517205, %rax
	mulq	%rdi
	shrq	$4, %rdx
	leaq	(%rdx,%rdx,2), %rax
	salq	$3, %rax
	subq	%rax, %rdi
	movl	$24, %eax
	movq	%rax, %rdx
	subq	%rdi, %rdx
	movq	%r9, %rdi
	cmpq	%r9, %rdx
	cmovbe	%rdx, %rdi
	testq	%rdi, %rdi
	je	.L31
	subq	%rsi, %rax
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	cmpq	%rdi, %rax
	cmova	%rdi, %rax
	addq	%rcx, %rsi
	cmpl	$8, %eax
	jnb	.L3
	testb	$4, %al
	jne	.L36
	testl	%eax, %eax
	jne	.L37
.L4:
	movq	%rdi, %rdx
	addq	%rax, %r8
	subq	%rax, %rdx
	cmpq	$8, %rdx
	jnb	.L9
.L40:
	testb	$4, %dl
	jne	.L38
	testq	%rdx, %rdx
	je	.L10
	movzbl	(%r8), %eax
	movb	%al, (%rcx)
	testb	$2, %dl
	jne	.L39
.L10:
	movabsq	$-6148914691236517205, %rax
	movl	24(%rcx), %esi
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	addq	%rdi, %rsi
	mulq	%rsi
	shrq	$4, %rdx
	leaq	(%rdx,%rdx,2), %rax
	salq	$3, %rax
	subq	%rax, %rsi
	cmpl	%esi, 28(%rcx)
	movq	%rdi, %rax
	movl	%esi, 24(%rcx)
	sete	32(%rcx)
	ret
	.p2align 4,,10
	.p2align 3
.L3:
	.cfi_restore_state
	movq	(%r8), %rdx
	leaq	8(%rsi), %r10
	movq	%r8, %rbx
	andq	$-8, %r10
	movq	%rdx, (%rsi)
	movl	%eax, %edx
	movq	-8(%r8,%rdx), %r9
	movq	%r9, -8(%rsi,%rdx)
	subq	%r10, %rsi
	subq	%rsi, %rbx
	addl	%eax, %esi
	andl	$-8, %esi
	cmpl	$8, %esi
	jb	.L4
	andl	$-8, %esi
	xorl	%edx, %edx
.L7:
	movl	%edx, %r9d
	addl	$8, %edx
	movq	(%rbx,%r9), %r11
	movq	%r11, (%r10,%r9)
	cmpl	%esi, %edx
	jb	.L7
	movq	%rdi, %rdx
	addq	%rax, %r8
	subq	%rax, %rdx
	cmpq	$8, %rdx
	jb	.L40
.L9:
	movq	(%r8), %rax
	leaq	8(%rcx), %rsi
	andq	$-8, %rsi
	movq	%rax, (%rcx)
	movq	-8(%rdx,%r8), %rax
	movq	%rax, -8(%rcx,%rdx)
	movq	%rcx, %rax
	subq	%rsi, %rax
	addq	%rax, %rdx
	subq	%rax, %r8
	andq	$-8, %rdx
	cmpq	$8, %rdx
	jb	.L10
	andq	$-8, %rdx
	xorl	%eax, %eax
.L13:
	movq	(%r8,%rax), %r9
	movq	%r9, (%rsi,%rax)
	addq	$8, %rax
	cmpq	%rdx, %rax
	jb	.L13
	jmp	.L10
	.p2align 4,,10
	.p2align 3
.L37:
	movzbl	(%r8), %edx
	movb	%dl, (%rsi)
	testb	$2, %al
	je	.L4
	movl	%eax, %edx
	movzwl	-2(%r8,%rdx), %r9d
	movw	%r9w, -2(%rsi,%rdx)
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L38:
	movl	(%r8), %eax
	movl	%eax, (%rcx)
	movl	-4(%r8,%rdx), %eax
	movl	%eax, -4(%rcx,%rdx)
	jmp	.L10
.L39:
	movzwl	-2(%r8,%rdx), %eax
	movw	%ax, -2(%rcx,%rdx)
	jmp	.L10
	.p2align 4,,10
	.p2align 3
.L36:
	movl	(%r8), %edx
	movl	%edx, (%rsi)
	movl	%eax, %edx
	movl	-4(%r8,%rdx), %r9d
	movl	%r9d, -4(%rsi,%rdx)
	jmp	.L4
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
