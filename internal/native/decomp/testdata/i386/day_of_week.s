	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%edi
	.cfi_def_cfa_offset 8
	.cfi_offset 7, -8
	xorl	%eax, %eax
	pushl	%esi
	.cfi_def_cfa_offset 12
	.cfi_offset 6, -12
	pushl	%ebx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	subl	$48, %esp
	.cfi_def_cfa_offset 64
	movl	68(%esp), %ebx
	movswl	64(%esp), %esi
	movl	$0, (%esp)
	movl	$3, 4(%esp)
	cmpb	$2, %bl
	movzbl	%bl, %ebx
	movl	$2, 8(%esp)
	setbe	%al
	movl	$5, 12(%esp)
	subl	%eax, %esi
	movl	$1374389535, %eax
	movl	$0, 16(%esp)
	leal	3(%esi), %ecx
	movl	$3, 20(%esp)
	cmovns	%esi, %ecx
	imull	%esi
	movl	$5, 24(%esp)
	movl	$1, 28(%esp)
	sarl	$2, %ecx
	movl	$4, 32(%esp)
	addl	%esi, %ecx
	movl	%edx, %edi
	sarl	$31, %esi
	movl	$6, 36(%esp)
	sarl	$5, %edi
	movl	%esi, %eax
	sarl	$7, %edx
	movl	$2, 40(%esp)
	subl	%edi, %eax
	subl	%esi, %edx
	movl	$4, 44(%esp)
	addl	%eax, %ecx
	movzbl	72(%esp), %eax
	addl	%edx, %ecx
	addl	-4(%esp,%ebx,4), %ecx
	addl	%eax, %ecx
	movl	$-1840700269, %eax
	imull	%ecx
	leal	(%edx,%ecx), %eax
	movl	%ecx, %edx
	sarl	$31, %edx
	sarl	$2, %eax
	subl	%edx, %eax
	leal	0(,%eax,8), %edx
	subl	%eax, %edx
	movl	%ecx, %eax
	subl	%edx, %eax
	leal	7(%eax), %edx
	cmovs	%edx, %eax
	addl	$48, %esp
	.cfi_def_cfa_offset 16
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 12
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 8
	popl	%edi
	.cfi_restore 7
	.cfi_def_cfa_offset 4
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
