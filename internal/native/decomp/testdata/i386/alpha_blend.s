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
	subl	$20, %esp
	.cfi_def_cfa_offset 40
	movl	48(%esp), %ecx
	testl	%ecx, %ecx
	je	.L1
	movl	44(%esp), %eax
	movl	40(%esp), %edx
	leal	(%eax,%ecx,4), %ebx
	movl	%edx, %ebp
	movl	%eax, %esi
	movl	%ebx, 12(%esp)
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L3:
	addl	$4, %esi
	addl	$4, %ebp
	cmpl	%esi, 12(%esp)
	je	.L1
.L5:
	movl	(%esi), %ebx
	movl	%ebx, %eax
	shrl	$24, %eax
	movl	%eax, (%esp)
	je	.L3
	movl	0(%ebp), %edi
	movl	%esi, 16(%esp)
	xorl	%ecx, %ecx
	movl	%edi, 4(%esp)
	movl	$255, %edi
	subl	%eax, %edi
	movl	%edi, 8(%esp)
	movl	$-16777216, %edi
.L4:
	movl	%ebx, %edx
	movl	(%esp), %eax
	movl	8(%esp), %esi
	shrl	%cl, %edx
	movzbl	%dl, %edx
	imull	%eax, %edx
	movl	4(%esp), %eax
	shrl	%cl, %eax
	movzbl	%al, %eax
	imull	%esi, %eax
	leal	127(%edx,%eax), %edx
	movl	$-2139062143, %eax
	mull	%edx
	shrl	$7, %edx
	sall	%cl, %edx
	addl	$8, %ecx
	orl	%edx, %edi
	cmpl	$24, %ecx
	jne	.L4
	movl	16(%esp), %esi
	movl	%edi, 0(%ebp)
	addl	$4, %ebp
	addl	$4, %esi
	cmpl	%esi, 12(%esp)
	jne	.L5
.L1:
	addl	$20, %esp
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
