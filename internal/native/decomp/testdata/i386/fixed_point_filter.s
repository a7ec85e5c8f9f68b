	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	pushl	%edi
	.cfi_def_cfa_offset 12
	.cfi_offset 7, -12
	pushl	%esi
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	subl	$44, %esp
	.cfi_def_cfa_offset 64
	movl	72(%esp), %eax
	movl	64(%esp), %ebp
	testl	%eax, %eax
	jle	.L7
	movl	0(%ebp), %edi
	movl	8(%ebp), %ebx
	movl	$0, 36(%esp)
	movl	%edi, 12(%esp)
	movl	4(%ebp), %edi
	movl	%ebx, 24(%esp)
	movl	16(%ebp), %ebx
	movl	%edi, 20(%esp)
	movl	12(%ebp), %edi
	movl	%ebx, 32(%esp)
	movl	%edi, 28(%esp)
	movl	68(%esp), %edi
	leal	(%edi,%eax,2), %eax
	movl	%edi, (%esp)
	movl	%eax, 16(%esp)
	jmp	.L6
	.p2align 4,,10
	.p2align 3
.L11:
	addl	$1, 36(%esp)
	movl	$32767, %ecx
.L4:
	movl	8(%esp), %eax
	movzwl	%cx, %edx
	movl	%eax, 20(%ebp)
	movl	4(%esp), %eax
	sall	$16, %eax
	orl	%eax, %edx
	movl	(%esp), %eax
	movl	%edx, 24(%ebp)
	addl	$2, %eax
	movw	%cx, -2(%eax)
	movl	%eax, (%esp)
	cmpl	%eax, 16(%esp)
	je	.L1
.L6:
	movswl	20(%ebp), %esi
	movl	(%esp), %eax
	movzwl	(%eax), %edx
	movl	%esi, %eax
	sall	$16, %eax
	movl	%edx, %ecx
	orl	%eax, %edx
	movl	%esi, %eax
	movl	%edx, 8(%esp)
	imull	20(%esp)
	movswl	%cx, %ecx
	movl	%eax, %esi
	movl	%edx, %edi
	movl	%ecx, %eax
	imull	12(%esp)
	movl	%eax, %ecx
	movl	%edx, %ebx
	movswl	22(%ebp), %eax
	addl	%esi, %ecx
	adcl	%edi, %ebx
	imull	24(%esp)
	movswl	26(%ebp), %edi
	addl	%eax, %ecx
	movzwl	24(%ebp), %eax
	adcl	%edx, %ebx
	movw	%ax, 4(%esp)
	movl	%edi, %eax
	imull	32(%esp)
	movl	%eax, %esi
	movl	%edx, %edi
	movswl	4(%esp), %eax
	imull	28(%esp)
	addl	%esi, %eax
	adcl	%edi, %edx
	subl	%eax, %ecx
	movl	$32767, %eax
	sbbl	%edx, %ebx
	addl	$8388608, %ecx
	adcl	$0, %ebx
	shrdl	$24, %ebx, %ecx
	sarl	$24, %ebx
	cmpl	%ecx, %eax
	movl	$0, %eax
	sbbl	%ebx, %eax
	jl	.L11
	cmpl	$-32768, %ecx
	movl	%ebx, %eax
	sbbl	$-1, %eax
	jge	.L4
	addl	$1, 36(%esp)
	movl	$-32768, %ecx
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L7:
	movl	$0, 36(%esp)
.L1:
	movl	36(%esp), %eax
	addl	$44, %esp
	.cfi_def_cfa_offset 20
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 12
	popl	%edi
	.cfi_restore 7
	.cfi_def_cfa_offset 8
	popl	%ebp
	.cfi_restore 5
	.cfi_def_cfa_offset 4
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
