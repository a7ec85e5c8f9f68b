	.text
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
	movq	%rdi, %r14
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	movq	%rsi, %r12
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	leaq	0(,%rsi,4), %rbx
	movq	%rbx, %rdi
	subq	$2104, %rsp
	.cfi_def_cfa_offset 2160
	movq	%rbx, 8(%rsp)
	call	malloc@PLT
	testq	%rax, %rax
	je	.L9
	movq	%rax, %rbp
	leaq	32(%rsp), %rax
	leaq	(%rbx,%r14), %r13
	xorl	%r15d, %r15d
	movq	%rax, 24(%rsp)
	leaq	40(%rsp), %rax
	leaq	2088(%rsp), %rbx
	movq	%rax, 16(%rsp)
.L8:
	movq	24(%rsp), %rdi
	movl	$257, %ecx
	xorl	%eax, %eax
	rep stosq
	testq	%r12, %r12
	je	.L3
	movq	%r14, %rdx
	.p2align 4,,10
	.p2align 3
.L4:
	movl	(%rdx), %eax
	movl	%r15d, %ecx
	addq	$4, %rdx
	shrl	%cl, %eax
	movzbl	%al, %eax
	addq	$1, 40(%rsp,%rax,8)
	cmpq	%rdx, %r13
	jne	.L4
.L3:
	movq	16(%rsp), %rax
	xorl	%edx, %edx
	.p2align 4,,10
	.p2align 3
.L5:
	addq	(%rax), %rdx
	addq	$8, %rax
	movq	%rdx, -8(%rax)
	cmpq	%rax, %rbx
	jne	.L5
	testq	%r12, %r12
	je	.L6
	movq	%r14, %rdx
	.p2align 4,,10
	.p2align 3
.L7:
	movl	(%rdx), %edi
	movl	%r15d, %ecx
	addq	$4, %rdx
	movl	%edi, %eax
	shrl	%cl, %eax
	movzbl	%al, %eax
	movq	32(%rsp,%rax,8), %rcx
	leaq	1(%rcx), %r11
	movl	%edi, 0(%rbp,%rcx,4)
	movq	%r11, 32(%rsp,%rax,8)
	cmpq	%rdx, %r13
	jne	.L7
.L6:
	movq	8(%rsp), %rdx
	movq	%rbp, %rsi
	movq	%r14, %rdi
	addl	$8, %r15d
	call	memcpy@PLT
	cmpl	$32, %r15d
	jne	.L8
	movq	%rbp, %rdi
	call	free@PLT
	xorl	%eax, %eax
.L1:
	addq	$2104, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 56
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
.L9:
	.cfi_restore_state
	orl	$-1, %eax
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
