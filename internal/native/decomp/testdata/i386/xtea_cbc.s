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
	subl	$12, %esp
	.cfi_def_cfa_offset 32
	movl	36(%esp), %eax
	movl	32(%esp), %edx
	movl	40(%esp), %edi
	movl	48(%esp), %ecx
	movl	44(%esp), %ebx
	testl	%eax, %eax
	je	.L1
	xorl	%ebp, %ebp
	.p2align 4,,10
	.p2align 3
.L4:
	xorl	(%edx,%ebp,8), %ecx
	xorl	4(%edx,%ebp,8), %ebx
	movl	%ebp, 4(%esp)
	xorl	%eax, %eax
	movl	%edx, 32(%esp)
	.p2align 4,,10
	.p2align 3
.L3:
	movl	%eax, %edx
	movl	%ebx, %ebp
	andl	$3, %edx
	shrl	$5, %ebp
	movl	(%edi,%edx,4), %esi
	movl	%ebx, %edx
	sall	$4, %edx
	xorl	%ebp, %edx
	addl	%eax, %esi
	subl	$1640531527, %eax
	addl	%ebx, %edx
	xorl	%edx, %esi
	movl	%eax, %edx
	shrl	$11, %edx
	addl	%esi, %ecx
	andl	$3, %edx
	movl	%ecx, %ebp
	movl	(%edi,%edx,4), %esi
	movl	%ecx, %edx
	shrl	$5, %ebp
	sall	$4, %edx
	xorl	%ebp, %edx
	addl	%eax, %esi
	addl	%ecx, %edx
	xorl	%edx, %esi
	addl	%esi, %ebx
	cmpl	$-957401312, %eax
	jne	.L3
	movl	4(%esp), %ebp
	movl	32(%esp), %edx
	movl	%ecx, (%edx,%ebp,8)
	movl	%ebx, 4(%edx,%ebp,8)
	addl	$1, %ebp
	cmpl	%ebp, 36(%esp)
	jne	.L4
.L1:
	addl	$12, %esp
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
