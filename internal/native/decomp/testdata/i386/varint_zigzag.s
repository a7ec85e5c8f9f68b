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
	movl	44(%esp), %eax
	movl	48(%esp), %edx
	testl	%eax, %eax
	je	.L6
	movl	40(%esp), %edi
	movl	$0, (%esp)
	movl	%edx, %esi
	movl	$127, %ebp
	movl	$0, 4(%esp)
	leal	(%edi,%eax,8), %eax
	movl	%edi, 8(%esp)
	xorl	%edi, %edi
	movl	%eax, 12(%esp)
	.p2align 4,,10
	.p2align 3
.L5:
	movl	8(%esp), %ebx
	movl	(%esp), %eax
	movl	4(%esp), %edx
	movl	(%ebx), %ecx
	movl	4(%ebx), %ebx
	movl	%ecx, (%esp)
	subl	%eax, %ecx
	movl	%ebx, 4(%esp)
	sbbl	%edx, %ebx
	movl	%ecx, %eax
	movl	%ebx, %edx
	sarl	$31, %ebx
	shldl	$1, %eax, %edx
	movl	%ebx, %ecx
	addl	%eax, %eax
	xorl	%ecx, %eax
	xorl	%ebx, %edx
	movl	%edi, %ebx
	cmpl	%eax, %ebp
	sbbl	%edx, %ebx
	jnc	.L7
	.p2align 4,,10
	.p2align 3
.L4:
	movl	%eax, %ecx
	shrdl	$7, %edx, %eax
	addl	$1, %esi
	movl	%edi, %ebx
	orl	$-128, %ecx
	shrl	$7, %edx
	cmpl	%eax, %ebp
	sbbl	%edx, %ebx
	movb	%cl, -1(%esi)
	jc	.L4
.L7:
	movl	%esi, %ecx
	addl	$8, 8(%esp)
	addl	$1, %esi
	movb	%al, (%ecx)
	movl	8(%esp), %eax
	cmpl	%eax, 12(%esp)
	jne	.L5
	movl	48(%esp), %edx
	movl	%esi, %eax
	addl	$20, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 12
	subl	%edx, %eax
	popl	%edi
	.cfi_restore 7
	.cfi_def_cfa_offset 8
	popl	%ebp
	.cfi_restore 5
	.cfi_def_cfa_offset 4
	ret
.L6:
	.cfi_restore_state
	addl	$20, %esp
	.cfi_def_cfa_offset 20
	xorl	%eax, %eax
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
