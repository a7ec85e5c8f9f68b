	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movl	4+table(%rip), %eax
	leaq	table(%rip), %r9
	testl	%eax, %eax
	jne	.L2
	movdqa	.LC0(%rip), %xmm6
	movq	%r9, %rcx
	pxor	%xmm3, %xmm3
	movdqa	.LC1(%rip), %xmm5
	movdqa	.LC2(%rip), %xmm4
	movdqa	.LC3(%rip), %xmm7
	leaq	1024(%r9), %r8
	.p2align 4,,10
	.p2align 3
.L3:
	movdqa	%xmm6, %xmm0
	movl	$8, %eax
	paddd	%xmm7, %xmm6
	.p2align 4,,10
	.p2align 3
.L4:
	movdqa	%xmm0, %xmm1
	pand	%xmm5, %xmm0
	pcmpeqd	%xmm3, %xmm0
	psrld	$1, %xmm1
	movdqa	%xmm1, %xmm2
	pxor	%xmm4, %xmm2
	pand	%xmm0, %xmm1
	pandn	%xmm2, %xmm0
	por	%xmm1, %xmm0
	subl	$1, %eax
	jne	.L4
	movaps	%xmm0, (%rcx)
	addq	$16, %rcx
	cmpq	%r8, %rcx
	jne	.L3
.L2:
	movl	%edi, %eax
	notl	%eax
	testq	%rdx, %rdx
	je	.L7
	leaq	(%rsi,%rdx), %rcx
	.p2align 4,,10
	.p2align 3
.L6:
	movzbl	(%rsi), %edx
	addq	$1, %rsi
	xorl	%eax, %edx
	shrl	$8, %eax
	movzbl	%dl, %edx
	xorl	(%r9,%rdx,4), %eax
	cmpq	%rcx, %rsi
	jne	.L6
	notl	%eax
	ret
.L7:
	movl	%edi, %eax
	ret
	.cfi_endproc
	.size	subject, .-subject
	.local	table
	.comm	table,1024,32
	.section	.rodata.cst16,"aM",@progbits,16
	.align 16
.LC0:
	.long	0
	.long	1
	.long	2
	.long	3
	.align 16
.LC1:
	.long	1
	.long	1
	.long	1
	.long	1
	.align 16
.LC2:
	.long	-306674912
	.long	-306674912
	.long	-306674912
	.long	-306674912
	.align 16
.LC3:
	.long	4
	.long	4
	.long	4
	.long	4
	.section	.note.GNU-stack,"",@progbits
