	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r12
	.cfi_def_cfa_offset 16
	.cfi_offset 12, -16
	movapd	%xmm1, %xmm2
	movapd	%xmm0, %xmm5
	movl	%esi, %r12d
	pushq	%rbp
	.cfi_def_cfa_offset 24
	.cfi_offset 6, -24
	subsd	%xmm0, %xmm2
	movq	%rdi, %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 32
	.cfi_offset 3, -32
	subq	$32, %rsp
	.cfi_def_cfa_offset 64
	movsd	%xmm0, 24(%rsp)
	pxor	%xmm0, %xmm0
	cvtsi2sdl	%esi, %xmm0
	movsd	%xmm1, 8(%rsp)
	divsd	%xmm0, %xmm2
	movapd	%xmm5, %xmm0
	movsd	%xmm2, 16(%rsp)
	call	*%rdi
	movsd	8(%rsp), %xmm1
	movsd	%xmm0, (%rsp)
	movapd	%xmm1, %xmm0
	call	*%rbp
	movsd	(%rsp), %xmm2
	addsd	%xmm0, %xmm2
	cmpl	$1, %r12d
	jle	.L2
	movl	$1, %ebx
	.p2align 4,,10
	.p2align 3
.L4:
	movq	.LC0(%rip), %rax
	movq	%rax, %xmm1
	testb	$1, %bl
	jne	.L3
	movq	.LC1(%rip), %rax
	movq	%rax, %xmm1
.L3:
	pxor	%xmm0, %xmm0
	movsd	%xmm2, 8(%rsp)
	cvtsi2sdl	%ebx, %xmm0
	mulsd	16(%rsp), %xmm0
	movsd	%xmm1, (%rsp)
	addl	$1, %ebx
	addsd	24(%rsp), %xmm0
	call	*%rbp
	movsd	(%rsp), %xmm1
	movsd	8(%rsp), %xmm2
	mulsd	%xmm1, %xmm0
	addsd	%xmm0, %xmm2
	cmpl	%ebx, %r12d
	jne	.L4
.L2:
	movsd	16(%rsp), %xmm0
	movq	%rbp, %rax
	mulsd	%xmm2, %xmm0
	divsd	.LC2(%rip), %xmm0
	addq	$32, %rsp
	.cfi_def_cfa_offset 32
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	jmp	*%rax
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC0:
	.long	0
	.long	1074790400
	.align 8
.LC1:
	.long	0
	.long	1073741824
	.align 8
.LC2:
	.long	0
	.long	1074266112
	.section	.note.GNU-stack,"",@progbits
