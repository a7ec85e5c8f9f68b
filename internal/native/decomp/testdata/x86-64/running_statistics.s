	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movq	.LC1(%rip), %rax
	pxor	%xmm0, %xmm0
	movl	$0, (%rdx)
	movups	%xmm0, 16(%rdx)
	movq	%rax, 4(%rdx)
	testq	%rsi, %rsi
	je	.L24
	leaq	(%rdi,%rsi,4), %rsi
	xorl	%eax, %eax
	pxor	%xmm0, %xmm0
	.p2align 4,,10
	.p2align 3
.L11:
	movss	(%rdi), %xmm1
	ucomiss	%xmm1, %xmm1
	jp	.L4
	movss	4(%rdx), %xmm2
	comiss	%xmm1, %xmm2
	jbe	.L5
	movss	%xmm1, 4(%rdx)
.L5:
	comiss	8(%rdx), %xmm1
	jbe	.L7
	movss	%xmm1, 8(%rdx)
.L7:
	movsd	16(%rdx), %xmm4
	leal	1(%rax), %ecx
	cvtss2sd	%xmm1, %xmm1
	pxor	%xmm5, %xmm5
	movapd	%xmm1, %xmm3
	cvtsi2sdq	%rcx, %xmm5
	movl	%ecx, (%rdx)
	movq	%rcx, %rax
	subsd	%xmm4, %xmm3
	movapd	%xmm3, %xmm2
	divsd	%xmm5, %xmm2
	addsd	%xmm4, %xmm2
	subsd	%xmm2, %xmm1
	movsd	%xmm2, 16(%rdx)
	mulsd	%xmm3, %xmm1
	addsd	%xmm1, %xmm0
.L4:
	addq	$4, %rdi
	cmpq	%rsi, %rdi
	jne	.L11
	cmpl	$1, %eax
	ja	.L28
.L24:
	ret
	.p2align 4,,10
	.p2align 3
.L28:
	subl	$1, %eax
	pxor	%xmm1, %xmm1
	cvtsi2sdq	%rax, %xmm1
	divsd	%xmm1, %xmm0
	pxor	%xmm1, %xmm1
	ucomisd	%xmm0, %xmm1
	ja	.L22
	sqrtsd	%xmm0, %xmm0
	movsd	%xmm0, 24(%rdx)
	ret
.L22:
	subq	$24, %rsp
	.cfi_def_cfa_offset 32
	movq	%rdx, 8(%rsp)
	call	sqrt@PLT
	movq	8(%rsp), %rdx
	movsd	%xmm0, 24(%rdx)
	addq	$24, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC1:
	.long	2139095040
	.long	-8388608
	.section	.note.GNU-stack,"",@progbits
