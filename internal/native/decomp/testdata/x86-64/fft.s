	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	cmpl	$1, %esi
	jbe	.L25
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	xorl	%edx, %edx
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	movl	$1, %r13d
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	movq	%rdi, %r12
	movl	%esi, %edi
	shrl	%esi
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	leaq	16(%r12), %rcx
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	subq	$40, %rsp
	.cfi_def_cfa_offset 96
	.p2align 4,,10
	.p2align 3
.L6:
	movl	%esi, %eax
	testl	%edx, %esi
	je	.L3
	.p2align 4,,10
	.p2align 3
.L4:
	xorl	%eax, %edx
	shrl	%eax
	testl	%eax, %edx
	jne	.L4
.L3:
	xorl	%eax, %edx
	cmpl	%edx, %r13d
	jnb	.L5
	movl	%edx, %eax
	movupd	(%rcx), %xmm0
	salq	$4, %rax
	addq	%r12, %rax
	movdqu	(%rax), %xmm7
	movups	%xmm7, (%rcx)
	movups	%xmm0, (%rax)
.L5:
	addl	$1, %r13d
	addq	$16, %rcx
	cmpl	%r13d, %edi
	jne	.L6
	leaq	16(%rsp), %rax
	movl	$2, %r15d
	leaq	24(%rsp), %rbp
	movq	%rax, 8(%rsp)
	.p2align 4,,10
	.p2align 3
.L7:
	movl	%r15d, %r14d
	shrl	%r14d
	je	.L29
	movl	%r15d, %eax
	pxor	%xmm7, %xmm7
	xorl	%ebx, %ebx
	cvtsi2sdq	%rax, %xmm7
	movsd	%xmm7, (%rsp)
	.p2align 4,,10
	.p2align 3
.L11:
	movq	8(%rsp), %rsi
	pxor	%xmm0, %xmm0
	movq	%rbp, %rdi
	cvtsi2sdl	%ebx, %xmm0
	mulsd	.LC0(%rip), %xmm0
	divsd	(%rsp), %xmm0
	call	sincos@PLT
	movsd	24(%rsp), %xmm0
	movl	%ebx, %esi
	movsd	16(%rsp), %xmm4
	movapd	%xmm0, %xmm5
	unpcklpd	%xmm4, %xmm5
	unpcklpd	%xmm0, %xmm4
	cmpl	%r13d, %ebx
	jnb	.L13
	.p2align 4,,10
	.p2align 3
.L10:
	leal	(%r14,%rsi), %eax
	movl	%esi, %edx
	addl	%r15d, %esi
	salq	$4, %rax
	salq	$4, %rdx
	addq	%r12, %rax
	addq	%r12, %rdx
	movupd	(%rax), %xmm2
	movupd	(%rax), %xmm0
	movupd	(%rdx), %xmm1
	unpcklpd	%xmm2, %xmm2
	unpckhpd	%xmm0, %xmm0
	mulpd	%xmm4, %xmm2
	mulpd	%xmm5, %xmm0
	movapd	%xmm2, %xmm3
	subpd	%xmm0, %xmm3
	addpd	%xmm2, %xmm0
	movsd	%xmm3, %xmm0
	movapd	%xmm0, %xmm2
	addpd	%xmm1, %xmm2
	subpd	%xmm0, %xmm1
	movups	%xmm2, (%rdx)
	movups	%xmm1, (%rax)
	cmpl	%r13d, %esi
	jb	.L10
.L13:
	addl	$1, %ebx
	cmpl	%r14d, %ebx
	jne	.L11
	addl	%r15d, %r15d
	cmpl	%r15d, %r13d
	jnb	.L7
	addq	$40, %rsp
	.cfi_remember_state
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
.L29:
	.cfi_restore_state
	xorl	%r15d, %r15d
	jmp	.L7
.L25:
	.cfi_def_cfa_offset 8
	.cfi_restore 3
	.cfi_restore 6
	.cfi_restore 12
	.cfi_restore 13
	.cfi_restore 14
	.cfi_restore 15
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC0:
	.long	1413754136
	.long	-1072094725
	.section	.note.GNU-stack,"",@progbits
