	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r12
	.cfi_def_cfa_offset 16
	.cfi_offset 12, -16
	movq	%rsi, %r12
	pushq	%rbp
	.cfi_def_cfa_offset 24
	.cfi_offset 6, -24
	movq	%rdi, %rbp
	movq	%rdx, %rdi
	pushq	%rbx
	.cfi_def_cfa_offset 32
	.cfi_offset 3, -32
	movq	%rdx, %rbx
	subq	$256, %rsp
	.cfi_def_cfa_offset 288
	call	strlen@PLT
	movq	%rsp, %r9
	movdqa	.LC0(%rip), %xmm3
	movdqa	.LC1(%rip), %xmm9
	movdqa	.LC2(%rip), %xmm8
	movdqa	.LC3(%rip), %xmm7
	movq	%rax, %r8
	leaq	256(%rsp), %rdx
	movdqa	.LC4(%rip), %xmm6
	movdqa	.LC5(%rip), %xmm5
	movq	%r9, %rax
	.p2align 4,,10
	.p2align 3
.L2:
	movdqa	%xmm3, %xmm2
	addq	$16, %rax
	paddd	%xmm9, %xmm3
	movdqa	%xmm2, %xmm4
	movdqa	%xmm2, %xmm1
	movdqa	%xmm2, %xmm0
	paddd	%xmm8, %xmm4
	punpcklwd	%xmm4, %xmm1
	punpckhwd	%xmm4, %xmm0
	movdqa	%xmm1, %xmm4
	punpcklwd	%xmm0, %xmm1
	punpckhwd	%xmm0, %xmm4
	movdqa	%xmm2, %xmm0
	paddd	%xmm6, %xmm2
	paddd	%xmm7, %xmm0
	punpcklwd	%xmm4, %xmm1
	movdqa	%xmm0, %xmm4
	punpcklwd	%xmm2, %xmm0
	pand	%xmm5, %xmm1
	punpckhwd	%xmm2, %xmm4
	movdqa	%xmm0, %xmm2
	punpckhwd	%xmm4, %xmm2
	punpcklwd	%xmm4, %xmm0
	punpcklwd	%xmm2, %xmm0
	pand	%xmm5, %xmm0
	packuswb	%xmm0, %xmm1
	movaps	%xmm1, -16(%rax)
	cmpq	%rax, %rdx
	jne	.L2
	xorl	%ecx, %ecx
	xorl	%esi, %esi
	.p2align 4,,10
	.p2align 3
.L3:
	movq	%rcx, %rax
	xorl	%edx, %edx
	movzbl	(%r9,%rcx), %edi
	divq	%r8
	movzbl	(%rbx,%rdx), %eax
	addl	%edi, %eax
	addl	%eax, %esi
	movzbl	%sil, %eax
	movzbl	(%rsp,%rax), %edx
	movb	%dl, (%r9,%rcx)
	addq	$1, %rcx
	movb	%dil, (%rsp,%rax)
	cmpq	$256, %rcx
	jne	.L3
	testq	%r12, %r12
	je	.L1
	movl	$1, %r8d
	addq	%rbp, %r12
	xorl	%ecx, %ecx
	subl	%ebp, %r8d
	.p2align 4,,10
	.p2align 3
.L5:
	leal	(%r8,%rbp), %edx
	movzbl	%dl, %edx
	movzbl	(%rsp,%rdx), %eax
	addl	%eax, %ecx
	movzbl	%cl, %esi
	movzbl	(%rsp,%rsi), %edi
	movb	%dil, (%rsp,%rdx)
	movb	%al, (%rsp,%rsi)
	addb	(%rsp,%rdx), %al
	movzbl	%al, %eax
	movzbl	(%rsp,%rax), %eax
	xorb	%al, 0(%rbp)
	addq	$1, %rbp
	cmpq	%r12, %rbp
	jne	.L5
.L1:
	addq	$256, %rsp
	.cfi_def_cfa_offset 32
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst16,"aM",@progbits,16
	.align 16
.LC0:
	.long	0
	.long	1
	.long	2
	.long	3
	.align 16
.LC1:
	.long	16
	.long	16
	.long	16
	.long	16
	.align 16
.LC2:
	.long	4
	.long	4
	.long	4
	.long	4
	.align 16
.LC3:
	.long	8
	.long	8
	.long	8
	.long	8
	.align 16
.LC4:
	.long	12
	.long	12
	.long	12
	.long	12
	.align 16
.LC5:
	.value	255
	.value	255
	.value	255
	.value	255
	.value	255
	.value	255
	.value	255
	.value	255
	.section	.note.GNU-stack,"",@progbits
