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
	movl	32(%esp), %eax
	movl	36(%esp), %esi
	addl	%eax, %esi
	movl	%esi, (%esp)
	cmpl	%esi, %eax
	jnb	.L12
	movl	40(%esp), %ebp
	.p2align 4,,10
	.p2align 3
.L11:
	leal	1(%eax), %edx
	movl	(%esp), %ecx
	movzbl	(%eax), %eax
	subl	%edx, %ecx
	movb	%al, 4(%esp)
	shrl	$4, %eax
	cmpl	%eax, %ecx
	jb	.L14
	movl	44(%esp), %ecx
	movl	%ebp, %ebx
	subl	40(%esp), %ebx
	subl	%ebx, %ecx
	cmpl	%eax, %ecx
	jb	.L14
	cmpl	$4, %eax
	jnb	.L4
	testl	%eax, %eax
	je	.L5
	movzbl	(%edx), %ecx
	movb	%cl, 0(%ebp)
	testb	$2, %al
	jne	.L31
.L5:
	leal	0(%ebp,%eax), %edi
	addl	%eax, %edx
	cmpl	%edx, (%esp)
	je	.L29
	movl	(%esp), %eax
	subl	%edx, %eax
	cmpl	$1, %eax
	jle	.L15
	movzwl	(%edx), %ebx
	leal	2(%edx), %eax
	movl	4(%esp), %edx
	andl	$15, %edx
	leal	4(%edx), %ebp
	testw	%bx, %bx
	je	.L18
	movl	%edi, %edx
	subl	40(%esp), %edx
	cmpl	%ebx, %edx
	jb	.L18
	movl	44(%esp), %ecx
	subl	%edx, %ecx
	cmpl	%ebp, %ecx
	jb	.L18
	movl	%edi, %esi
	addl	%edi, %ebp
	subl	%ebx, %esi
	.p2align 4,,10
	.p2align 3
.L10:
	movsb
	cmpl	%ebp, %edi
	jne	.L10
	movl	(%esp), %ebx
	cmpl	%ebx, %eax
	jb	.L11
.L29:
	movl	%edi, %eax
	subl	40(%esp), %eax
.L1:
	addl	$12, %esp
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
	.p2align 4,,10
	.p2align 3
.L4:
	.cfi_restore_state
	leal	4(%ebp), %esi
	movl	(%edx), %ecx
	movl	%ebp, %ebx
	movl	%edx, %edi
	andl	$-4, %esi
	subl	%esi, %ebx
	movl	%ecx, 0(%ebp)
	movl	-4(%edx,%eax), %ecx
	subl	%ebx, %edi
	addl	%eax, %ebx
	andl	$-4, %ebx
	movl	%ecx, -4(%ebp,%eax)
	cmpl	$4, %ebx
	jb	.L5
	movl	%eax, 8(%esp)
	andl	$-4, %ebx
	xorl	%ecx, %ecx
.L7:
	movl	(%edi,%ecx), %eax
	movl	%eax, (%esi,%ecx)
	addl	$4, %ecx
	cmpl	%ebx, %ecx
	jb	.L7
	movl	8(%esp), %eax
	jmp	.L5
.L18:
	addl	$12, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	$-3, %eax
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
.L14:
	.cfi_restore_state
	addl	$12, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	$-1, %eax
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
.L31:
	.cfi_restore_state
	movzwl	-2(%edx,%eax), %ecx
	movw	%cx, -2(%ebp,%eax)
	jmp	.L5
.L15:
	addl	$12, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	$-2, %eax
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
.L12:
	.cfi_restore_state
	xorl	%eax, %eax
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
