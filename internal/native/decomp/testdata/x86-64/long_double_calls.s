	.text
	.p2align 4
	.type	series, @function
series:
	.cfi_startproc
	fldt	8(%rsp)
	testl	%edi, %edi
	jle	.L4
	fld1
	addl	$1, %edi
	movl	$1, %eax
	fldz
	.p2align 4,,10
	.p2align 3
.L3:
	fadd	%st(1), %st
	movl	%eax, -12(%rsp)
	fildl	-12(%rsp)
	addl	$1, %eax
	fdivr	%st(3), %st
	fmulp	%st, %st(2)
	cmpl	%eax, %edi
	jne	.L3
	fstp	%st(1)
	fstp	%st(1)
	ret
	.p2align 4,,10
	.p2align 3
.L4:
	fstp	%st(0)
	fldz
	ret
	.cfi_endproc
	.size	series, .-series
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movl	%esi, %ebx
	xorl	%esi, %esi
	subq	$32, %rsp
	.cfi_def_cfa_offset 48
	call	strtold@PLT
	subq	$16, %rsp
	.cfi_def_cfa_offset 64
	movl	%ebx, %edi
	fld	%st(0)
	fstpt	(%rsp)
	fstpt	32(%rsp)
	call	series
	movl	%ebx, %edi
	fstpt	16(%rsp)
	fldt	32(%rsp)
	shrl	$31, %edi
	addl	%ebx, %edi
	sarl	%edi
	fchs
	fstpt	(%rsp)
	call	series
	fldt	16(%rsp)
	fsubp	%st, %st(1)
	fstpl	16(%rsp)
	movsd	16(%rsp), %xmm0
	addq	$48, %rsp
	.cfi_def_cfa_offset 16
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
