	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movq	%rdx, %r11
	testq	%rdx, %rdx
	je	.L14
	pushq	%r14
	.cfi_def_cfa_offset 16
	.cfi_offset 14, -16
	xorl	%edx, %edx
	pushq	%r13
	.cfi_def_cfa_offset 24
	.cfi_offset 13, -24
	movl	$255, %r13d
	pushq	%r12
	.cfi_def_cfa_offset 32
	.cfi_offset 12, -32
	movq	%rsi, %r12
	pushq	%rbp
	.cfi_def_cfa_offset 40
	.cfi_offset 6, -40
	movq	%rdi, %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 48
	.cfi_offset 3, -48
	movl	$2155905153, %ebx
	jmp	.L2
	.p2align 4,,10
	.p2align 3
.L3:
	addq	$1, %rdx
	cmpq	%rdx, %r11
	je	.L18
.L2:
	movl	(%r12,%rdx,4), %esi
	movl	%esi, %r8d
	shrl	$24, %r8d
	je	.L3
	movl	%r13d, %r9d
	movl	0(%rbp,%rdx,4), %r10d
	xorl	%ecx, %ecx
	movl	$-16777216, %edi
	subl	%r8d, %r9d
.L4:
	movl	%esi, %r14d
	movl	%r10d, %eax
	shrl	%cl, %r14d
	shrl	%cl, %eax
	movzbl	%r14b, %r14d
	movzbl	%al, %eax
	imull	%r8d, %r14d
	imull	%r9d, %eax
	leal	127(%r14,%rax), %eax
	imulq	%rbx, %rax
	shrq	$39, %rax
	sall	%cl, %eax
	addl	$8, %ecx
	orl	%eax, %edi
	cmpl	$24, %ecx
	jne	.L4
	movl	%edi, 0(%rbp,%rdx,4)
	addq	$1, %rdx
	cmpq	%rdx, %r11
	jne	.L2
.L18:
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
.L14:
	.cfi_restore 3
	.cfi_restore 6
	.cfi_restore 12
	.cfi_restore 13
	.cfi_restore 14
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
