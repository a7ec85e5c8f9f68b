	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r13
	.cfi_def_cfa_offset 16
	.cfi_offset 13, -16
	pushq	%r12
	.cfi_def_cfa_offset 24
	.cfi_offset 12, -24
	movl	%edi, %r12d
	pushq	%rbp
	.cfi_def_cfa_offset 32
	.cfi_offset 6, -32
	pushq	%rbx
	.cfi_def_cfa_offset 40
	.cfi_offset 3, -40
	subq	$8, %rsp
	.cfi_def_cfa_offset 48
	leaq	draws@tlsld(%rip), %rdi
	call	__tls_get_addr@PLT
	movl	draws@dtpoff(%rax), %ecx
	testl	%r12d, %r12d
	je	.L1
	movabsq	$6364136223846793005, %rdi
	movq	%rax, %rsi
	movl	%r12d, %eax
	xorl	%edx, %edx
	negl	%eax
	movq	state@dtpoff(%rsi), %rbp
	movabsq	$1442695040888963407, %rsi
	divl	%r12d
	leal	1(%rcx), %eax
	.p2align 4,,10
	.p2align 3
.L3:
	movq	%rbp, %rcx
	imulq	%rdi, %rbp
	movl	%eax, %r13d
	addl	$1, %eax
	movq	%rcx, %rbx
	shrq	$18, %rbx
	xorq	%rcx, %rbx
	shrq	$59, %rcx
	addq	%rsi, %rbp
	shrq	$27, %rbx
	rorl	%cl, %ebx
	cmpl	%edx, %ebx
	jb	.L3
	leaq	draws@tlsld(%rip), %rdi
	call	__tls_get_addr@PLT
	xorl	%edx, %edx
	movq	%rbp, state@dtpoff(%rax)
	movl	%r13d, draws@dtpoff(%rax)
	movl	%ebx, %eax
	divl	%r12d
	movl	%edx, %ecx
.L1:
	addq	$8, %rsp
	.cfi_def_cfa_offset 40
	movl	%ecx, %eax
	popq	%rbx
	.cfi_def_cfa_offset 32
	popq	%rbp
	.cfi_def_cfa_offset 24
	popq	%r12
	.cfi_def_cfa_offset 16
	popq	%r13
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.tbss,"awT",@nobits
	.align 4
	.type	draws, @object
	.size	draws, 4
draws:
	.zero	4
	.section	.tdata,"awT",@progbits
	.align 8
	.type	state, @object
	.size	state, 8
state:
	.quad	-8846114313915602277
	.section	.note.GNU-stack,"",@progbits
