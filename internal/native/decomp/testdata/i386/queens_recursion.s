	.text
	.p2align 4
	.type	place, @function
place:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	pushl	%edi
	.cfi_def_cfa_offset 12
	.cfi_offset 7, -12
	movl	$1, %edi
	pushl	%esi
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	subl	$28, %esp
	.cfi_def_cfa_offset 48
	movl	%ecx, 12(%esp)
	cmpl	%eax, %edx
	je	.L1
	movl	48(%esp), %ebx
	movl	%eax, %esi
	movl	%edx, %ebp
	xorl	%edi, %edi
	orl	%ecx, %ebx
	orl	%edx, %ebx
	notl	%ebx
	andl	%eax, %ebx
	je	.L1
.L3:
	movl	%ebx, %eax
	movl	12(%esp), %ecx
	movl	%ebp, %edx
	subl	$12, %esp
	.cfi_def_cfa_offset 60
	negl	%eax
	andl	%ebx, %eax
	orl	%eax, %ecx
	orl	%eax, %edx
	orl	60(%esp), %eax
	shrl	%eax
	addl	%ecx, %ecx
	pushl	%eax
	.cfi_def_cfa_offset 64
	movl	%esi, %eax
	call	place
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	addl	%eax, %edi
	leal	-1(%ebx), %eax
	andl	%eax, %ebx
	jne	.L3
.L1:
	addl	$28, %esp
	.cfi_def_cfa_offset 20
	movl	%edi, %eax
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
	.size	place, .-place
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
	subl	$28, %esp
	.cfi_def_cfa_offset 48
	movl	48(%esp), %ebp
	leal	-1(%ebp), %eax
	cmpl	$15, %eax
	ja	.L14
	leal	1(%ebp), %eax
	movl	$1, %esi
	movl	%ebp, %ecx
	xorl	%ebx, %ebx
	sarl	%eax
	sall	%cl, %esi
	xorl	%edi, %edi
	movl	%eax, 12(%esp)
	subl	$1, %esi
	.p2align 4,,10
	.p2align 3
.L13:
	movl	%ebx, %ecx
	movl	$1, %edx
	movl	$2, %eax
	subl	$12, %esp
	.cfi_def_cfa_offset 60
	sall	%cl, %edx
	sall	%cl, %eax
	movl	%eax, %ecx
	movl	%edx, %eax
	shrl	%eax
	pushl	%eax
	.cfi_def_cfa_offset 64
	movl	%esi, %eax
	call	place
	leal	1(%ebx,%ebx), %ecx
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	leal	(%eax,%eax), %edx
	cmpl	%ebp, %ecx
	cmovne	%edx, %eax
	addl	$1, %ebx
	addl	%eax, %edi
	cmpl	%ebx, 12(%esp)
	jne	.L13
.L10:
	addl	$28, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	%edi, %eax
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
	movl	$-1, %edi
	jmp	.L10
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
