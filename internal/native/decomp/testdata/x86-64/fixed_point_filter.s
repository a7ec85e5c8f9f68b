	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	testl	%edx, %edx
	jle	.L7
	movslq	%edx, %rdx
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	movq	%rdi, %rcx
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	leaq	(%rsi,%rdx,2), %r8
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
	movslq	(%rdi), %rbp
	movslq	4(%rdi), %rbx
	movslq	8(%rdi), %r11
	movslq	12(%rdi), %r10
	movslq	16(%rdi), %r9
	xorl	%edi, %edi
	jmp	.L6
	.p2align 4,,10
	.p2align 3
.L15:
	addl	$1, %edi
	movl	$32767, %edx
.L4:
	movzwl	%ax, %eax
	movzwl	%dx, %r14d
	movzwl	%r13w, %r13d
	movzwl	%r12w, %r12d
	salq	$16, %rax
	addq	$2, %rsi
	orq	%r14, %rax
	salq	$16, %rax
	orq	%r13, %rax
	salq	$16, %rax
	orq	%r12, %rax
	movq	%rax, 20(%rcx)
	movw	%dx, -2(%rsi)
	cmpq	%r8, %rsi
	je	.L14
.L6:
	movswq	(%rsi), %rax
	movswq	20(%rcx), %r14
	movswq	24(%rcx), %r15
	movswq	26(%rcx), %rdx
	movq	%rax, %r12
	imulq	%rbp, %rax
	movq	%r14, %r13
	imulq	%rbx, %r14
	imulq	%r9, %rdx
	addq	%rax, %r14
	movswq	22(%rcx), %rax
	imulq	%r11, %rax
	addq	%rax, %r14
	movq	%r15, %rax
	imulq	%r10, %r15
	addq	%r15, %rdx
	subq	%rdx, %r14
	addq	$8388608, %r14
	sarq	$24, %r14
	cmpq	$32767, %r14
	jg	.L15
	movl	%r14d, %edx
	cmpq	$-32768, %r14
	jge	.L4
	addl	$1, %edi
	movl	$-32768, %edx
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L14:
	popq	%rbx
	.cfi_def_cfa_offset 48
	movl	%edi, %eax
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
.L7:
	.cfi_restore 3
	.cfi_restore 6
	.cfi_restore 12
	.cfi_restore 13
	.cfi_restore 14
	.cfi_restore 15
	xorl	%eax, %eax
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
