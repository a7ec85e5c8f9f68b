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
	subl	$16, %esp
	.cfi_def_cfa_offset 36
	movl	40(%esp), %eax
	testl	%eax, %eax
	jle	.L10
	xorl	%ebp, %ebp
	xorl	%eax, %eax
	.p2align 4,,10
	.p2align 3
.L9:
	movl	$32, %esi
	cmpl	%esi, %ebp
	cmovge	%ebp, %esi
	subl	$32, %esi
	cmpl	%ebp, %esi
	jge	.L11
	movl	40(%esp), %edi
	movl	36(%esp), %edx
	movl	$0, 8(%esp)
	movl	%eax, 12(%esp)
	leal	-1(%edi), %ecx
	addl	%esi, %edx
	xorl	%edi, %edi
	movl	%ecx, 4(%esp)
	subl	%ebp, %ecx
	movl	%ecx, %ebx
	movl	36(%esp), %ecx
	addl	%ebp, %ecx
	.p2align 4,,10
	.p2align 3
.L4:
	movl	4(%esp), %eax
	cmpl	%eax, %ebp
	jge	.L7
	movl	%ebx, (%esp)
	xorl	%eax, %eax
	jmp	.L8
	.p2align 4,,10
	.p2align 3
.L20:
	cmpl	%eax, (%esp)
	je	.L5
.L8:
	movzbl	(%ecx,%eax), %ebx
	cmpb	%bl, (%edx,%eax)
	jne	.L5
	addl	$1, %eax
	cmpl	$15, %eax
	jne	.L20
.L5:
	movl	(%esp), %ebx
	cmpl	%edi, %eax
	jle	.L7
	movl	%ebp, %edi
	subl	%esi, %edi
	movl	%edi, 8(%esp)
	movl	%eax, %edi
.L7:
	addl	$1, %esi
	addl	$1, %edx
	cmpl	%ebp, %esi
	jne	.L4
	movl	12(%esp), %eax
	movzwl	8(%esp), %ebx
	movl	%edi, %ecx
	leal	(%edi,%ebp), %edx
	addl	$1, %edi
.L3:
	movl	44(%esp), %esi
	addl	%edi, %ebp
	movw	%bx, (%esi,%eax,4)
	movb	%cl, 2(%esi,%eax,4)
	movl	36(%esp), %esi
	addl	$1, %eax
	movzbl	(%esi,%edx), %edx
	movl	44(%esp), %esi
	movb	%dl, -1(%esi,%eax,4)
	cmpl	%ebp, 40(%esp)
	jg	.L9
	addl	$16, %esp
	.cfi_remember_state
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
.L11:
	.cfi_restore_state
	movl	%ebp, %edx
	movl	$1, %edi
	xorl	%ecx, %ecx
	xorl	%ebx, %ebx
	jmp	.L3
.L10:
	addl	$16, %esp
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
