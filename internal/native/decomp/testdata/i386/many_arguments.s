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
	subl	$52, %esp
	.cfi_def_cfa_offset 72
	movl	84(%esp), %ebx
	movzbl	104(%esp), %ecx
	movsbl	100(%esp), %ebp
	flds	108(%esp)
	movl	%ebx, %edx
	movl	96(%esp), %eax
	movl	112(%esp), %esi
	movb	%cl, 11(%esp)
	negl	%edx
	xorl	%ecx, %ecx
	testl	%ebx, %ebx
	movl	%ebp, 24(%esp)
	cmovns	%ecx, %edx
	cmpl	%ebp, %edx
	jge	.L9
	movl	%eax, %edi
	movl	80(%esp), %ebp
	cwtl
	movl	%eax, 32(%esp)
	movl	92(%esp), %eax
	negl	%ebp
	cmpl	$0, 80(%esp)
	cmovs	%ebp, %ecx
	imull	%edx, %eax
	subl	80(%esp), %eax
	addl	88(%esp), %eax
	movl	%eax, %ebp
	leal	(%ebx,%edx), %eax
	xorl	%ebx, %ebx
	imull	76(%esp), %eax
	addl	72(%esp), %eax
	movl	%ecx, 28(%esp)
	movl	%eax, 16(%esp)
	movswl	%di, %eax
	addl	80(%esp), %ecx
	subl	$1, %eax
	movl	%ecx, 36(%esp)
	movl	%eax, 40(%esp)
	.p2align 4,,10
	.p2align 3
.L7:
	movl	32(%esp), %edi
	cmpl	%edi, 28(%esp)
	jge	.L4
	movl	36(%esp), %ecx
	cmpl	%ecx, 76(%esp)
	jle	.L4
	movl	40(%esp), %edi
	addl	80(%esp), %edi
	movl	%edx, 20(%esp)
	movl	%ebx, 12(%esp)
	jmp	.L6
	.p2align 4,,10
	.p2align 3
.L16:
	addl	$1, %ecx
	cmpl	%ecx, 76(%esp)
	jle	.L13
.L6:
	movzbl	0(%ebp,%ecx), %eax
	cmpb	11(%esp), %al
	je	.L5
	fnstcw	46(%esp)
	movl	%eax, 4(%esp)
	fildl	4(%esp)
	movl	16(%esp), %ebx
	movzwl	46(%esp), %edx
	fmul	%st(1), %st
	orb	$12, %dh
	movw	%dx, 44(%esp)
	fldcw	44(%esp)
	fistps	4(%esp)
	fldcw	46(%esp)
	movzwl	4(%esp), %edx
	movb	%dl, (%ebx,%ecx)
	xorl	%edx, %edx
	addl	%eax, (%esi)
	adcl	%edx, 4(%esi)
	addl	$1, 12(%esp)
.L5:
	cmpl	%edi, %ecx
	jne	.L16
.L13:
	movl	20(%esp), %edx
	movl	12(%esp), %ebx
.L4:
	movl	24(%esp), %eax
	addl	$1, %edx
	movl	76(%esp), %edi
	addl	92(%esp), %ebp
	addl	%edi, 16(%esp)
	cmpl	%eax, %edx
	jne	.L7
	fstp	%st(0)
	addl	$52, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	%ebx, %eax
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
	fstp	%st(0)
	addl	$52, %esp
	.cfi_def_cfa_offset 20
	xorl	%ebx, %ebx
	movl	%ebx, %eax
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
