	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movq	%xmm0, %rcx
	movq	%xmm1, %rdx
	leal	-1(%rsi), %eax
	testl	%esi, %esi
	jle	.L2
	cltq
	pxor	%xmm6, %xmm6
	pxor	%xmm5, %xmm5
	salq	$4, %rax
	movupd	(%rdi,%rax), %xmm1
	leaq	16(%rdi,%rax), %rax
	movapd	%xmm1, %xmm4
	.p2align 4,,10
	.p2align 3
.L3:
	movapd	%xmm1, %xmm7
	movapd	%xmm1, %xmm0
	movupd	(%rdi), %xmm1
	addq	$16, %rdi
	mulsd	-8(%rdi), %xmm4
	unpckhpd	%xmm7, %xmm7
	movapd	%xmm7, %xmm3
	addpd	%xmm1, %xmm0
	mulsd	%xmm1, %xmm3
	movapd	%xmm4, %xmm2
	movapd	%xmm1, %xmm4
	subsd	%xmm3, %xmm2
	movapd	%xmm2, %xmm3
	addsd	%xmm2, %xmm5
	unpcklpd	%xmm3, %xmm3
	mulpd	%xmm3, %xmm0
	addpd	%xmm0, %xmm6
	cmpq	%rdi, %rax
	jne	.L3
	pxor	%xmm0, %xmm0
	ucomisd	%xmm0, %xmm5
	jp	.L4
	je	.L2
.L4:
	mulsd	.LC1(%rip), %xmm5
	unpcklpd	%xmm5, %xmm5
	divpd	%xmm5, %xmm6
	movaps	%xmm6, -24(%rsp)
	movq	-24(%rsp), %rcx
	movq	-16(%rsp), %rax
	movq	%rcx, %xmm0
	movq	%rax, %xmm1
	ret
	.p2align 4,,10
	.p2align 3
.L2:
	movq	%rdx, %rax
	movq	%rcx, %xmm0
	movq	%rax, %xmm1
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC1:
	.long	0
	.long	1074266112
	.section	.note.GNU-stack,"",@progbits
