	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	testl	%ecx, %ecx
	jle	.L15
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	leal	-1(%r9), %eax
	xorl	%r15d, %r15d
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	leaq	4(,%rax,4), %rax
	movq	%rdi, %r14
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	movq	%rdx, %r12
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	xorl	%ebp, %ebp
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	movl	%r9d, %ebx
	xorl	%r9d, %r9d
	movl	%r9d, %r13d
	movq	%rsi, %r9
	subq	$40, %rsp
	.cfi_def_cfa_offset 96
	movq	%rax, 16(%rsp)
	movslq	%r8d, %rax
	movq	%rax, 24(%rsp)
	movl	%ecx, 12(%rsp)
	.p2align 4,,10
	.p2align 3
.L3:
	testl	%ebx, %ebx
	jle	.L10
	movslq	%ebp, %rax
	movq	16(%rsp), %rdx
	xorl	%esi, %esi
	movl	%r8d, 8(%rsp)
	leaq	(%r14,%rax,4), %rdi
	movq	%r9, (%rsp)
	call	memset@PLT
	movl	8(%rsp), %r8d
	movq	(%rsp), %r9
.L10:
	testl	%r8d, %r8d
	jle	.L4
	movq	24(%rsp), %rdi
	movslq	%r13d, %rax
	movslq	%ebp, %rdx
	pxor	%xmm2, %xmm2
	leaq	(%r9,%rax,4), %rcx
	leaq	(%r14,%rdx,4), %r11
	addq	%rdi, %rax
	xorl	%edi, %edi
	leaq	(%r9,%rax,4), %r10
	movslq	%ebx, %rax
	addq	%rdx, %rax
	leaq	(%r14,%rax,4), %rsi
	jmp	.L8
	.p2align 4,,10
	.p2align 3
.L5:
	addq	$4, %rcx
	addl	%ebx, %edi
	cmpq	%r10, %rcx
	je	.L4
.L8:
	movss	(%rcx), %xmm1
	ucomiss	%xmm2, %xmm1
	jp	.L11
	je	.L5
.L11:
	testl	%ebx, %ebx
	jle	.L5
	movslq	%edi, %rax
	leaq	(%r12,%rax,4), %rdx
	movq	%r11, %rax
	.p2align 4,,10
	.p2align 3
.L7:
	movss	(%rdx), %xmm0
	addq	$4, %rax
	addq	$4, %rdx
	mulss	%xmm1, %xmm0
	addss	-4(%rax), %xmm0
	movss	%xmm0, -4(%rax)
	cmpq	%rsi, %rax
	jne	.L7
	addq	$4, %rcx
	addl	%ebx, %edi
	cmpq	%r10, %rcx
	jne	.L8
.L4:
	addl	$1, %r15d
	addl	%r8d, %r13d
	addl	%ebx, %ebp
	cmpl	%r15d, 12(%rsp)
	jne	.L3
	addq	$40, %rsp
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
.L15:
	.cfi_restore 3
	.cfi_restore 6
	.cfi_restore 12
	.cfi_restore 13
	.cfi_restore 14
	.cfi_restore 15
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
