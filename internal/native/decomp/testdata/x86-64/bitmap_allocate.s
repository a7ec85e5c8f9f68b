	.text
	.globl	__popcountdi2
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
	subq	$24, %rsp
	.cfi_def_cfa_offset 80
	movl	$0, (%rdx)
	movq	%rdx, 8(%rsp)
	testl	%esi, %esi
	jle	.L5
	movslq	%esi, %rsi
	movq	%rdi, %r14
	xorl	%r15d, %r15d
	xorl	%ebp, %ebp
	leaq	(%rdi,%rsi,8), %r13
	movl	$-1, %ebx
	movl	$64, %r12d
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L3:
	call	__popcountdi2@PLT
	addq	$8, %r14
	addl	$64, %r15d
	movl	%eax, %ecx
	movl	%r12d, %eax
	subl	%ecx, %eax
	addl	%eax, %ebp
	cmpq	%r14, %r13
	je	.L12
.L4:
	movq	(%r14), %rdi
	cmpl	$-1, %ebx
	jne	.L3
	cmpq	$-1, %rdi
	je	.L3
	movq	%rdi, %rcx
	movl	$1, %eax
	notq	%rcx
	rep bsfq	%rcx, %rcx
	salq	%cl, %rax
	leal	(%r15,%rcx), %ebx
	orq	%rax, %rdi
	movq	%rdi, (%r14)
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L12:
	movq	8(%rsp), %rax
	movl	%ebp, (%rax)
	testl	%ebx, %ebx
	jle	.L1
	bsrl	%ebx, %eax
	addl	$1, %eax
	sall	$16, %eax
	orl	%eax, %ebx
.L1:
	addq	$24, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 56
	movl	%ebx, %eax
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
	movl	$-1, %ebx
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
