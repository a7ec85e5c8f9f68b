	.text
	.p2align 4
	.type	append, @function
append:
	.cfi_startproc
	pushq	%r13
	.cfi_def_cfa_offset 16
	.cfi_offset 13, -16
	movq	%rsi, %r13
	pushq	%r12
	.cfi_def_cfa_offset 24
	.cfi_offset 12, -24
	movq	%rdx, %r12
	pushq	%rbp
	.cfi_def_cfa_offset 32
	.cfi_offset 6, -32
	movq	%rdi, %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 40
	.cfi_offset 3, -40
	subq	$8, %rsp
	.cfi_def_cfa_offset 48
	movq	8(%rdi), %rdx
	movq	16(%rdi), %rbx
	movq	(%rdi), %rdi
	leaq	1(%rdx,%r12), %rax
	cmpq	%rax, %rbx
	jnb	.L2
	testq	%rbx, %rbx
	je	.L12
	.p2align 4,,10
	.p2align 3
.L5:
	movq	%rbx, %rcx
	shrq	%rcx
	addq	%rcx, %rbx
	cmpq	%rax, %rbx
	jb	.L5
.L4:
	movq	%rbx, %rsi
	call	realloc@PLT
	movq	%rax, %rdi
	testq	%rax, %rax
	je	.L8
	movq	%rax, 0(%rbp)
	movq	8(%rbp), %rdx
	movq	%rbx, 16(%rbp)
.L2:
	addq	%rdx, %rdi
	movq	%r13, %rsi
	movq	%r12, %rdx
	call	memcpy@PLT
	movq	0(%rbp), %rax
	addq	8(%rbp), %r12
	movq	%r12, 8(%rbp)
	movb	$0, (%rax,%r12)
	movl	$1, %eax
.L1:
	addq	$8, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 40
	popq	%rbx
	.cfi_def_cfa_offset 32
	popq	%rbp
	.cfi_def_cfa_offset 24
	popq	%r12
	.cfi_def_cfa_offset 16
	popq	%r13
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L12:
	.cfi_restore_state
	movl	$8, %ebx
	cmpq	$8, %rax
	jbe	.L4
	movq	%rbx, %rcx
	shrq	%rcx
	addq	%rcx, %rbx
	cmpq	%rax, %rbx
	jb	.L5
	jmp	.L4
.L8:
	xorl	%eax, %eax
	jmp	.L1
	.cfi_endproc
	.size	append, .-append
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	subq	$8, %rsp
	.cfi_def_cfa_offset 64
	cmpb	$0, (%rdx)
	je	.L16
	movq	%rdi, %r13
	movq	%rsi, %rbx
	movq	%rdx, %r12
	movq	%rcx, %r14
	xorl	%r15d, %r15d
	jmp	.L14
	.p2align 4,,10
	.p2align 3
.L17:
	movq	%rbp, %rdx
	movq	%rbx, %rsi
	movq	%r13, %rdi
	subq	%rbx, %rdx
	call	append
	testb	%al, %al
	je	.L16
	movq	%r14, %rdi
	call	strlen@PLT
	movq	%r14, %rsi
	movq	%r13, %rdi
	movq	%rax, %rdx
	call	append
	testb	%al, %al
	je	.L16
	movq	%r12, %rdi
	addl	$1, %r15d
	call	strlen@PLT
	leaq	0(%rbp,%rax), %rbx
.L14:
	movq	%r12, %rsi
	movq	%rbx, %rdi
	call	strstr@PLT
	movq	%rax, %rbp
	testq	%rax, %rax
	jne	.L17
	movq	%rbx, %rdi
	call	strlen@PLT
	movq	%rbx, %rsi
	movq	%r13, %rdi
	movq	%rax, %rdx
	call	append
	testb	%al, %al
	jne	.L13
	.p2align 4,,10
	.p2align 3
.L16:
	movl	$-1, %r15d
.L13:
	addq	$8, %rsp
	.cfi_def_cfa_offset 56
	movl	%r15d, %eax
	popq	%rbx
	.cfi_def_cfa_offset 48
	popq	%rbp
	.cfi_def_cfa_offset 40
	popq	%r12
	.cfi_def_cfa_offset 32
	popq	%r13
	.cfi_def_cfa_offset 24
	popq	%r14
	.cfi_def_cfa_offset 16
	popq	%r15
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
