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
	subl	$48, %esp
	.cfi_def_cfa_offset 68
	movl	72(%esp), %eax
	movl	$-1, 16(%esp)
	leal	8(%esp), %edi
	leal	16(%esp), %esi
	movl	$-1, 20(%esp)
	movl	76(%esp), %ebp
	movl	$-1, 24(%esp)
	movl	$-1, 28(%esp)
	movl	$-1, 32(%esp)
	movl	$-1, 36(%esp)
	movl	$-1, 40(%esp)
	movl	$-1, 44(%esp)
	movl	$0, 8(%esp)
	movl	$0, 12(%esp)
	movl	$-1, (%esp)
	movl	$-1, 4(%esp)
	movl	$0, 16(%esp,%eax,4)
	.p2align 4,,10
	.p2align 3
.L8:
	xorl	%eax, %eax
	movl	$-1, %ecx
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L27:
	cmpl	16(%esp,%ecx,4), %edx
	cmovb	%eax, %ecx
.L2:
	addl	$1, %eax
	cmpl	$8, %eax
	je	.L26
.L3:
	cmpb	$0, (%edi,%eax)
	jne	.L2
	movl	(%esi,%eax,4), %edx
	cmpl	$-1, %edx
	je	.L2
	cmpl	$-1, %ecx
	jne	.L27
	movl	%eax, %ecx
	addl	$1, %eax
	cmpl	$8, %eax
	jne	.L3
	.p2align 4,,10
	.p2align 3
.L26:
	cmpl	$-1, %ecx
	je	.L1
	cmpl	%ebp, %ecx
	je	.L10
	movb	$1, 8(%esp,%ecx)
	movl	%ecx, %ebx
	xorl	%eax, %eax
	sall	$4, %ebx
	addl	68(%esp), %ebx
	.p2align 4,,10
	.p2align 3
.L7:
	movzwl	(%ebx,%eax,2), %edx
	testw	%dx, %dx
	je	.L6
	addl	16(%esp,%ecx,4), %edx
	cmpl	(%esi,%eax,4), %edx
	jnb	.L6
	movl	%edx, (%esi,%eax,4)
	movb	%cl, (%esp,%eax)
.L6:
	addl	$1, %eax
	cmpl	$8, %eax
	jne	.L7
	jmp	.L8
.L10:
	movl	80(%esp), %ebp
	movl	76(%esp), %eax
	.p2align 4,,10
	.p2align 3
.L5:
	leal	48(%eax), %edx
	movsbl	(%esp,%eax), %eax
	addl	$1, %ebp
	movb	%dl, -1(%ebp)
	testl	%eax, %eax
	jns	.L5
	movl	76(%esp), %eax
	movb	$0, 0(%ebp)
	movl	16(%esp,%eax,4), %ecx
.L1:
	addl	$48, %esp
	.cfi_def_cfa_offset 20
	movl	%ecx, %eax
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
