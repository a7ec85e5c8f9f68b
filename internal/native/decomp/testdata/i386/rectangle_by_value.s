	.text
	.p2align 4
	.type	area, @function
area:
	.cfi_startproc
	movl	8(%eax), %edx
	movl	(%eax), %ecx
	cmpl	%ecx, %edx
	jle	.L3
	pushl	%esi
	.cfi_def_cfa_offset 8
	.cfi_offset 6, -8
	pushl	%ebx
	.cfi_def_cfa_offset 12
	.cfi_offset 3, -12
	movl	12(%eax), %ebx
	movl	4(%eax), %esi
	xorl	%eax, %eax
	cmpl	%esi, %ebx
	jle	.L1
	subl	%ecx, %edx
	subl	%esi, %ebx
	movl	%edx, %eax
	imull	%ebx, %eax
.L1:
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 8
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 4
	ret
	.p2align 4,,10
	.p2align 3
.L3:
	xorl	%eax, %eax
	ret
	.cfi_endproc
	.size	area, .-area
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
	subl	$4, %esp
	.cfi_def_cfa_offset 24
	leal	24(%esp), %eax
	movl	40(%esp), %ebx
	movl	44(%esp), %ebp
	call	area
	movl	48(%esp), %edi
	movl	52(%esp), %esi
	movl	%eax, (%esp)
	cmpl	%ebx, 24(%esp)
	jge	.L11
	movl	%ebx, 24(%esp)
.L11:
	cmpl	%ebp, 28(%esp)
	jge	.L12
	movl	%ebp, 28(%esp)
.L12:
	cmpl	%edi, 32(%esp)
	jle	.L13
	movl	%edi, 32(%esp)
.L13:
	cmpl	%esi, 36(%esp)
	jle	.L14
	movl	%esi, 36(%esp)
.L14:
	leal	24(%esp), %eax
	call	area
	movl	%eax, %edx
	movl	(%esp), %eax
	addl	$4, %esp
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
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
