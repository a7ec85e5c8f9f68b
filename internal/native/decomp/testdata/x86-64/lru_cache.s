	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r12
	.cfi_def_cfa_offset 16
	.cfi_offset 12, -16
	movq	%rdi, %rcx
	pushq	%rbp
	.cfi_def_cfa_offset 24
	.cfi_offset 6, -24
	movq	%rdi, %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 32
	.cfi_offset 3, -32
	movq	8(%rdi), %rbx
	cmpq	%rbx, %rdi
	jne	.L2
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L4:
	movq	8(%rbx), %rbx
	cmpq	%rbx, %rbp
	je	.L3
.L2:
	cmpl	%esi, 16(%rbx)
	jne	.L4
	cmpq	%rbx, %rbp
	je	.L3
	addq	$1, 128(%rbp)
	movl	20(%rbx), %eax
.L5:
	movq	8(%rbx), %rdx
	testq	%rdx, %rdx
	je	.L8
	movq	(%rbx), %rsi
	movq	%rdx, 8(%rsi)
	movq	%rsi, (%rdx)
.L8:
	movq	8(%rbp), %rdx
	movq	%rcx, %xmm0
	movq	%rdx, %xmm1
	punpcklqdq	%xmm1, %xmm0
	movups	%xmm0, (%rbx)
	movq	%rbx, (%rdx)
	movq	%rbx, 8(%rbp)
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L3:
	.cfi_restore_state
	movslq	120(%rbp), %rax
	addq	$1, 136(%rbp)
	cmpl	$3, %eax
	jle	.L16
	movq	0(%rbp), %r12
.L7:
	movl	%esi, 16(%r12)
	movl	%esi, %edi
	call	*%rdx
	movq	%rbx, %rcx
	movq	%r12, %rbx
	movl	%eax, 20(%r12)
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L16:
	leal	1(%rax), %ecx
	leaq	3(%rax,%rax,2), %rax
	movl	%ecx, 120(%rbp)
	leaq	0(%rbp,%rax,8), %r12
	jmp	.L7
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
