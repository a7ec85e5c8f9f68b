	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	testq	%rdi, %rdi
	je	.L11
	pushq	%r14
	.cfi_def_cfa_offset 16
	.cfi_offset 14, -16
	pushq	%r13
	.cfi_def_cfa_offset 24
	.cfi_offset 13, -24
	pushq	%r12
	.cfi_def_cfa_offset 32
	.cfi_offset 12, -32
	pushq	%rbp
	.cfi_def_cfa_offset 40
	.cfi_offset 6, -40
	pushq	%rbx
	.cfi_def_cfa_offset 48
	.cfi_offset 3, -48
	movq	%rdi, %rbx
	subq	$32, %rsp
	.cfi_def_cfa_offset 80
	movq	(%rdi), %rdx
	testq	%rdx, %rdx
	je	.L12
	movq	%rdx, %rdi
	movq	%rbx, %r12
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L5:
	movq	(%rdi), %rcx
	movq	(%rdx), %rdx
	movq	%rdi, %r12
	movq	%rcx, %rdi
	testq	%rdx, %rdx
	je	.L4
.L3:
	movq	(%rdx), %rdx
	testq	%rdx, %rdx
	jne	.L5
.L4:
	call	subject.localalias
	movq	$0, (%r12)
	movq	%rbx, %rdi
	leaq	24(%rsp), %r14
	movq	%rax, 8(%rsp)
	movq	%rax, %rbp
	call	subject.localalias
	movq	%rax, 16(%rsp)
	movq	%rax, %rbx
	testq	%rax, %rax
	je	.L6
	testq	%rbp, %rbp
	je	.L6
	leaq	16(%rsp), %r13
	leaq	8(%rsp), %r12
	.p2align 4,,10
	.p2align 3
.L8:
	movq	8(%rbp), %rsi
	movq	8(%rbx), %rdi
	call	strcmp@PLT
	movl	%eax, %edx
	movq	%r13, %rax
	testl	%edx, %edx
	cmovg	%rbp, %rbx
	cmovg	%r12, %rax
	movq	%rbx, (%r14)
	movq	(%rbx), %rdx
	movq	%rbx, %r14
	movq	%rdx, (%rax)
	movq	16(%rsp), %rbx
	movq	8(%rsp), %rbp
	testq	%rbx, %rbx
	je	.L6
	testq	%rbp, %rbp
	jne	.L8
.L6:
	testq	%rbx, %rbx
	cmove	%rbp, %rbx
	movq	%rbx, (%r14)
	movq	24(%rsp), %rax
	addq	$32, %rsp
	.cfi_def_cfa_offset 48
	popq	%rbx
	.cfi_def_cfa_offset 40
	popq	%rbp
	.cfi_def_cfa_offset 32
	popq	%r12
	.cfi_def_cfa_offset 24
	popq	%r13
	.cfi_def_cfa_offset 16
	popq	%r14
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L11:
	.cfi_restore 3
	.cfi_restore 6
	.cfi_restore 12
	.cfi_restore 13
	.cfi_restore 14
	xorl	%eax, %eax
	ret
	.p2align 4,,10
	.p2align 3
.L12:
	.cfi_def_cfa_offset 80
	.cfi_offset 3, -48
	.cfi_offset 6, -40
	.cfi_offset 12, -32
	.cfi_offset 13, -24
	.cfi_offset 14, -16
	addq	$32, %rsp
	.cfi_def_cfa_offset 48
	movq	%rdi, %rax
	popq	%rbx
	.cfi_def_cfa_offset 40
	popq	%rbp
	.cfi_def_cfa_offset 32
	popq	%r12
	.cfi_def_cfa_offset 24
	popq	%r13
	.cfi_def_cfa_offset 16
	popq	%r14
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.set	subject.localalias,subject
	.section	.note.GNU-stack,"",@progbits
