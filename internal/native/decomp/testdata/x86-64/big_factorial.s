	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"%u"
.LC1:
	.string	"%09u"
	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r14
	.cfi_def_cfa_offset 16
	.cfi_offset 14, -16
	movl	%edi, %r10d
	movl	$11, %ecx
	xorl	%eax, %eax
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
	movq	%rsi, %rbx
	subq	$96, %rsp
	.cfi_def_cfa_offset 144
	movq	$0, 4(%rsp)
	leaq	8(%rsp), %rdi
	movq	$0, 88(%rsp)
	rep stosq
	movl	$1, (%rsp)
	cmpl	$1, %r10d
	jbe	.L26
	movl	$2, %r11d
	movl	$1, %ebp
	movq	%rsp, %r12
	movabsq	$19342813113834067, %r9
	.p2align 4,,10
	.p2align 3
.L2:
	movslq	%ebp, %r13
	movl	%r11d, %r8d
	movq	%r12, %rsi
	xorl	%eax, %eax
	leaq	(%r12,%r13,4), %rdi
	.p2align 4,,10
	.p2align 3
.L4:
	movl	(%rsi), %ecx
	addq	$4, %rsi
	imulq	%r8, %rcx
	addq	%rax, %rcx
	movq	%rcx, %rdx
	shrq	$9, %rdx
	movq	%rdx, %rax
	mulq	%r9
	movq	%rcx, %rax
	shrq	$11, %rdx
	imulq	$1000000000, %rdx, %r14
	subq	%r14, %rax
	movl	%eax, -4(%rsi)
	movq	%rdx, %rax
	cmpq	%rdi, %rsi
	jne	.L4
	cmpq	$999999999, %rcx
	jbe	.L7
	cmpl	$24, %ebp
	je	.L11
	cmpq	$999999999, %rcx
	jbe	.L7
	movl	%edx, (%rsp,%r13,4)
	addl	$1, %ebp
.L7:
	addl	$1, %r11d
	cmpl	%r11d, %r10d
	jnb	.L2
	leal	-1(%rbp), %r13d
	leaq	.LC0(%rip), %rsi
	movq	%rbx, %rdi
	movslq	%r13d, %rax
	movl	(%rsp,%rax,4), %edx
	xorl	%eax, %eax
	call	sprintf@PLT
	movl	%eax, %r14d
	testl	%r13d, %r13d
	je	.L1
	movslq	%ebp, %rax
	salq	$2, %rax
	leaq	-4(%r12,%rax), %rdx
	leaq	(%r12,%rax), %r13
	leal	-2(%rbp), %eax
	leaq	.LC1(%rip), %r12
	salq	$2, %rax
	subq	%rax, %rdx
	movq	%rdx, %rbp
	.p2align 4,,10
	.p2align 3
.L9:
	movl	-8(%r13), %edx
	movslq	%r14d, %rdi
	movq	%r12, %rsi
	xorl	%eax, %eax
	addq	%rbx, %rdi
	subq	$4, %r13
	call	sprintf@PLT
	addl	%eax, %r14d
	cmpq	%rbp, %r13
	jne	.L9
.L1:
	addq	$96, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 48
	movl	%r14d, %eax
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
.L11:
	.cfi_restore_state
	addq	$96, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 48
	movl	$-1, %r14d
	popq	%rbx
	.cfi_def_cfa_offset 40
	movl	%r14d, %eax
	popq	%rbp
	.cfi_def_cfa_offset 32
	popq	%r12
	.cfi_def_cfa_offset 24
	popq	%r13
	.cfi_def_cfa_offset 16
	popq	%r14
	.cfi_def_cfa_offset 8
	ret
.L26:
	.cfi_restore_state
	movl	$1, %edx
	movq	%rbx, %rdi
	xorl	%eax, %eax
	movl	$1, %r14d
	leaq	.LC0(%rip), %rsi
	call	sprintf@PLT
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
