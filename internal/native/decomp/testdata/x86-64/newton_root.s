	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movslq	%esi, %rax
	movl	$0, (%rdx)
	movq	%rdi, %rcx
	movsd	(%rdi,%rax,8), %xmm6
	testl	%esi, %esi
	jle	.L2
	leal	-1(%rsi), %edi
	movq	.LC2(%rip), %xmm4
	movl	$1, %esi
	movsd	.LC3(%rip), %xmm3
	movslq	%edi, %rdi
	pxor	%xmm5, %xmm5
	.p2align 4,,10
	.p2align 3
.L6:
	movq	%rdi, %rax
	movapd	%xmm6, %xmm1
	pxor	%xmm2, %xmm2
	.p2align 4,,10
	.p2align 3
.L3:
	mulsd	%xmm0, %xmm2
	addsd	%xmm1, %xmm2
	mulsd	%xmm0, %xmm1
	addsd	(%rcx,%rax,8), %xmm1
	subq	$1, %rax
	testl	%eax, %eax
	jns	.L3
	ucomisd	%xmm5, %xmm2
	jp	.L8
	je	.L2
.L8:
	divsd	%xmm2, %xmm1
	subsd	%xmm1, %xmm0
	andpd	%xmm4, %xmm1
	comisd	%xmm1, %xmm3
	ja	.L1
	movl	%esi, (%rdx)
	addl	$1, %esi
	cmpl	$41, %esi
	jne	.L6
	ret
	.p2align 4,,10
	.p2align 3
.L2:
	movsd	.LC1(%rip), %xmm0
.L1:
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC1:
	.long	0
	.long	2146959360
	.section	.rodata.cst16,"aM",@progbits,16
	.align 16
.LC2:
	.long	-1
	.long	2147483647
	.long	0
	.long	0
	.section	.rodata.cst8
	.align 8
.LC3:
	.long	-1698910392
	.long	1048238066
	.section	.note.GNU-stack,"",@progbits
