	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movd	%xmm0, %esi
	movl	%esi, %ecx
	movl	%esi, %eax
	movl	%esi, %r8d
	movl	%esi, %edx
	shrl	$23, %ecx
	shrl	$16, %eax
	andl	$8388607, %r8d
	movzbl	%cl, %ecx
	andw	$-32768, %ax
	leal	-112(%rcx), %edi
	cmpl	$255, %ecx
	je	.L12
	cmpl	$30, %edi
	jg	.L13
	testl	%edi, %edi
	jle	.L14
	sall	$10, %edi
	shrl	$13, %r8d
	andl	$8191, %edx
	orl	%r8d, %edi
	cmpl	$4096, %edx
	jbe	.L15
.L6:
	addl	$1, %edi
.L7:
	orl	%edi, %eax
	ret
	.p2align 4,,10
	.p2align 3
.L13:
	orb	$124, %ah
	ret
	.p2align 4,,10
	.p2align 3
.L12:
	xorl	%edx, %edx
	testl	%r8d, %r8d
	setne	%dl
	sall	$9, %edx
	orl	%edx, %eax
	orb	$124, %ah
	ret
	.p2align 4,,10
	.p2align 3
.L15:
	jne	.L7
	testb	$1, %dil
	je	.L7
	jmp	.L6
	.p2align 4,,10
	.p2align 3
.L14:
	andps	.LC0(%rip), %xmm0
	mulss	.LC1(%rip), %xmm0
	addss	.LC2(%rip), %xmm0
	cvttss2sil	%xmm0, %edx
	orl	%edx, %eax
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst16,"aM",@progbits,16
	.align 16
.LC0:
	.long	2147483647
	.long	0
	.long	0
	.long	0
	.section	.rodata.cst4,"aM",@progbits,4
	.align 4
.LC1:
	.long	1266679808
	.align 4
.LC2:
	.long	1056964608
	.section	.note.GNU-stack,"",@progbits
