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
	call	__x86.get_pc_thunk.bx
	addl	$_GLOBAL_OFFSET_TABLE_, %ebx
	subl	$1096, %esp
	.cfi_def_cfa_offset 1116
	movl	1120(%esp), %eax
	leal	0(,%eax,4), %edi
	movl	%ebx, 28(%esp)
	movl	%edi, 32(%esp)
	pushl	%edi
	.cfi_def_cfa_offset 1120
	call	malloc@PLT
	movl	%eax, 20(%esp)
	addl	$16, %esp
	.cfi_def_cfa_offset 1104
	testl	%eax, %eax
	je	.L9
	leal	44(%esp), %eax
	movl	$0, 8(%esp)
	addl	1104(%esp), %edi
	leal	1072(%esp), %esi
	movl	%eax, 24(%esp)
	leal	48(%esp), %eax
	movl	%edi, %ebp
	movl	%eax, 28(%esp)
.L8:
	movl	24(%esp), %edi
	movl	1108(%esp), %edx
	movl	$257, %ecx
	xorl	%eax, %eax
	rep stosl
	testl	%edx, %edx
	je	.L3
	movl	1104(%esp), %edx
	movl	8(%esp), %ecx
	.p2align 4,,10
	.p2align 3
.L4:
	movl	(%edx), %eax
	addl	$4, %edx
	shrl	%cl, %eax
	movzbl	%al, %eax
	addl	$1, 48(%esp,%eax,4)
	cmpl	%edx, %ebp
	jne	.L4
.L3:
	movl	28(%esp), %eax
	xorl	%edx, %edx
	.p2align 4,,10
	.p2align 3
.L5:
	addl	(%eax), %edx
	addl	$4, %eax
	movl	%edx, -4(%eax)
	cmpl	%eax, %esi
	jne	.L5
	movl	1108(%esp), %eax
	testl	%eax, %eax
	je	.L6
	movl	1104(%esp), %edx
	movl	8(%esp), %ecx
	movl	%esi, 12(%esp)
	.p2align 4,,10
	.p2align 3
.L7:
	movl	(%edx), %esi
	addl	$4, %edx
	movl	%esi, %eax
	shrl	%cl, %eax
	movzbl	%al, %eax
	movl	44(%esp,%eax,4), %ebx
	leal	1(%ebx), %edi
	movl	%edi, 44(%esp,%eax,4)
	movl	4(%esp), %eax
	movl	%esi, (%eax,%ebx,4)
	cmpl	%edx, %ebp
	jne	.L7
	movl	12(%esp), %esi
.L6:
	subl	$4, %esp
	.cfi_def_cfa_offset 1108
	pushl	24(%esp)
	.cfi_def_cfa_offset 1112
	pushl	12(%esp)
	.cfi_def_cfa_offset 1116
	pushl	1116(%esp)
	.cfi_def_cfa_offset 1120
	movl	32(%esp), %ebx
	call	memcpy@PLT
	addl	$8, 24(%esp)
	movl	24(%esp), %eax
	addl	$16, %esp
	.cfi_def_cfa_offset 1104
	cmpl	$32, %eax
	jne	.L8
	subl	$12, %esp
	.cfi_def_cfa_offset 1116
	pushl	16(%esp)
	.cfi_def_cfa_offset 1120
	movl	32(%esp), %ebx
	call	free@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 1104
	xorl	%eax, %eax
.L1:
	addl	$1084, %esp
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
.L9:
	.cfi_restore_state
	orl	$-1, %eax
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.text.__x86.get_pc_thunk.bx,"axG",@progbits,__x86.get_pc_thunk.bx,comdat
	.globl	__x86.get_pc_thunk.bx
	.hidden	__x86.get_pc_thunk.bx
	.type	__x86.get_pc_thunk.bx, @function
__x86.get_pc_thunk.bx:
	.cfi_startproc
	movl	(%esp), %ebx
	ret
	.cfi_endproc
	.section	.note.GNU-stack,"",@progbits
