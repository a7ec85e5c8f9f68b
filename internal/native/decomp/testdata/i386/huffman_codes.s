	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	xorl	%edx, %edx
	xorl	%eax, %eax
	pushl	%edi
	.cfi_def_cfa_offset 12
	.cfi_offset 7, -12
	pushl	%esi
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	subl	$68, %esp
	.cfi_def_cfa_offset 88
	movl	92(%esp), %ecx
.L2:
	movl	%edx, 4(%esp,%eax)
	addl	$4, %eax
	cmpl	$32, %eax
	jb	.L2
	testl	%ecx, %ecx
	jle	.L14
	movl	88(%esp), %eax
	movl	%ecx, %ebx
	addl	%eax, %ebx
	.p2align 4,,10
	.p2align 3
.L5:
	movzbl	(%eax), %edx
	addl	$1, %eax
	addw	$1, 4(%esp,%edx,2)
	cmpl	%eax, %ebx
	jne	.L5
	movzwl	6(%esp), %eax
	movl	$2, %edx
	xorl	%ebx, %ebx
	movw	%bx, 4(%esp)
	subl	%eax, %edx
	movl	%edx, %ebp
	js	.L6
.L4:
	leal	36(%esp), %ebx
	movl	%ecx, 92(%esp)
	movzwl	6(%esp), %edi
	xorl	%esi, %esi
	movl	%ebx, (%esp)
	movl	$1, %edx
	xorl	%eax, %eax
	jmp	.L7
	.p2align 4,,10
	.p2align 3
.L9:
	movzwl	4(%esp,%edx,2), %ecx
	addl	%ebp, %ebp
	movzwl	%di, %esi
	subl	%ecx, %ebp
	js	.L6
	movl	%ecx, %edi
.L7:
	movl	(%esp), %ebx
	addl	%eax, %esi
	leal	(%esi,%esi), %eax
	movw	%ax, (%ebx,%edx,2)
	addl	$1, %edx
	cmpl	$16, %edx
	jne	.L9
	movl	92(%esp), %ecx
	testl	%ecx, %ecx
	jle	.L1
	movl	88(%esp), %ebx
	movl	96(%esp), %esi
	leal	(%ebx,%ecx), %edi
	movl	%edi, (%esp)
	.p2align 4,,10
	.p2align 3
.L13:
	movzbl	(%ebx), %edx
	xorl	%eax, %eax
	testb	%dl, %dl
	je	.L11
	movzwl	36(%esp,%edx,2), %ecx
	leal	1(%ecx), %eax
	movw	%ax, 36(%esp,%edx,2)
	xorl	%eax, %eax
	.p2align 4,,10
	.p2align 3
.L12:
	movl	%ecx, %edi
	addl	%eax, %eax
	shrl	%ecx
	andl	$1, %edi
	orl	%edi, %eax
	subl	$1, %edx
	jne	.L12
.L11:
	movw	%ax, (%esi)
	addl	$1, %ebx
	addl	$2, %esi
	cmpl	%ebx, (%esp)
	jne	.L13
.L1:
	addl	$68, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	%ebp, %eax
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
	.p2align 4,,10
	.p2align 3
.L6:
	.cfi_restore_state
	addl	$68, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	$-1, %ebp
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	movl	%ebp, %eax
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
.L14:
	.cfi_restore_state
	movl	$2, %ebp
	jmp	.L4
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
