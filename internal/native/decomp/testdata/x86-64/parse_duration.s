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
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	subq	$40, %rsp
	.cfi_def_cfa_offset 96
	movq	%rsi, 8(%rsp)
	call	__errno_location@PLT
	movl	$0, (%rax)
	cmpb	$0, (%r14)
	je	.L10
	movq	%rax, %rbp
	xorl	%r12d, %r12d
	leaq	24(%rsp), %r13
.L9:
	movl	$10, %edx
	movq	%r13, %rsi
	movq	%r14, %rdi
	call	strtol@PLT
	movq	24(%rsp), %r15
	movq	%rax, %rbx
	cmpq	%r14, %r15
	je	.L12
	movl	0(%rbp), %eax
	testl	%eax, %eax
	jne	.L12
	call	__ctype_tolower_loc@PLT
	movzbl	(%r15), %edx
	movq	(%rax), %rax
	movl	(%rax,%rdx,4), %eax
	cmpl	$109, %eax
	je	.L4
	jg	.L5
	cmpl	$100, %eax
	je	.L6
	cmpl	$104, %eax
	jne	.L12
.L7:
	movq	%rbx, %rax
	salq	$4, %rax
	subq	%rbx, %rax
	leaq	0(,%rax,4), %rbx
.L4:
	movq	%rbx, %rax
	salq	$4, %rax
	subq	%rbx, %rax
	leaq	0(,%rax,4), %rbx
.L8:
	addq	%rbx, %r12
	cmpb	$0, 1(%r15)
	leaq	1(%r15), %r14
	jne	.L9
.L2:
	movq	8(%rsp), %rax
	movq	%r12, (%rax)
	addq	$40, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 56
	movl	$1, %eax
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
	.p2align 4,,10
	.p2align 3
.L5:
	.cfi_restore_state
	cmpl	$115, %eax
	je	.L8
.L12:
	addq	$40, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 56
	xorl	%eax, %eax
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
	.p2align 4,,10
	.p2align 3
.L6:
	.cfi_restore_state
	leaq	(%rbx,%rbx,2), %rbx
	salq	$3, %rbx
	jmp	.L7
.L10:
	xorl	%r12d, %r12d
	jmp	.L2
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
