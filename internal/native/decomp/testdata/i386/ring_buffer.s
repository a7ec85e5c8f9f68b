	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	xorl	%ecx, %ecx
	pushl	%edi
	.cfi_def_cfa_offset 12
	.cfi_offset 7, -12
	pushl	%esi
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	subl	$8, %esp
	.cfi_def_cfa_offset 28
	movl	28(%esp), %ebx
	movl	32(%esp), %esi
	cmpb	$0, 32(%ebx)
	jne	.L1
	movl	24(%ebx), %edi
	movl	$-1431655765, %eax
	leal	24(%edi), %ecx
	subl	28(%ebx), %ecx
	mull	%ecx
	shrl	$4, %edx
	leal	(%edx,%edx,2), %eax
	sall	$3, %eax
	subl	%eax, %ecx
	movl	$24, %eax
	movl	%eax, %edx
	subl	%ecx, %edx
	cmpl	36(%esp), %edx
	movl	%edx, %ecx
	cmova	36(%esp), %ecx
	testl	%ecx, %ecx
	je	.L1
	subl	%edi, %eax
	leal	(%ebx,%edi), %ebp
	cmpl	%ecx, %eax
	cmova	%ecx, %eax
	cmpl	$4, %eax
	jnb	.L3
	testl	%eax, %eax
	jne	.L33
.L4:
	movl	%ecx, %edx
	subl	%eax, %edx
	addl	%esi, %eax
	movl	%edx, %ebp
	cmpl	$4, %edx
	jnb	.L8
.L35:
	testl	%edx, %edx
	jne	.L34
.L9:
	movl	24(%ebx), %esi
	movl	$-1431655765, %eax
	addl	%ecx, %esi
	mull	%esi
	shrl	$4, %edx
	leal	(%edx,%edx,2), %eax
	sall	$3, %eax
	subl	%eax, %esi
	cmpl	%esi, 28(%ebx)
	movl	%esi, 24(%ebx)
	sete	32(%ebx)
.L1:
	addl	$8, %esp
	.cfi_remember_state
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
	.p2align 4,,10
	.p2align 3
.L3:
	.cfi_restore_state
	movl	(%esi), %edx
	leal	4(%ebp), %edi
	andl	$-4, %edi
	movl	%edx, 0(%ebp)
	movl	-4(%esi,%eax), %edx
	movl	%edx, -4(%ebp,%eax)
	movl	%ebp, %edx
	movl	%esi, %ebp
	subl	%edi, %edx
	subl	%edx, %ebp
	addl	%eax, %edx
	andl	$-4, %edx
	cmpl	$4, %edx
	jb	.L4
	movl	%eax, 4(%esp)
	andl	$-4, %edx
	movl	%edx, (%esp)
	xorl	%edx, %edx
.L6:
	movl	0(%ebp,%edx), %eax
	movl	%eax, (%edi,%edx)
	movl	(%esp), %eax
	addl	$4, %edx
	cmpl	%eax, %edx
	jb	.L6
	movl	4(%esp), %eax
	movl	%ecx, %edx
	subl	%eax, %edx
	addl	%esi, %eax
	movl	%edx, %ebp
	cmpl	$4, %edx
	jb	.L35
.L8:
	movl	(%eax), %esi
	movl	%ebx, %edi
	movl	%esi, (%ebx)
	movl	-4(%edx,%eax), %esi
	movl	%esi, -4(%ebx,%edx)
	leal	4(%ebx), %esi
	andl	$-4, %esi
	subl	%esi, %edi
	leal	(%edx,%edi), %edx
	subl	%edi, %eax
	andl	$-4, %edx
	cmpl	$4, %edx
	jb	.L9
	andl	$-4, %edx
	xorl	%edi, %edi
.L11:
	movl	(%eax,%edi), %ebp
	movl	%ebp, (%esi,%edi)
	addl	$4, %edi
	cmpl	%edx, %edi
	jb	.L11
	jmp	.L9
	.p2align 4,,10
	.p2align 3
.L33:
	movzbl	(%esi), %edx
	movb	%dl, 0(%ebp)
	testb	$2, %al
	je	.L4
	movzwl	-2(%esi,%eax), %edx
	movw	%dx, -2(%ebp,%eax)
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L34:
	movzbl	(%eax), %edx
	movb	%dl, (%ebx)
	testl	$2, %ebp
	je	.L9
	movzwl	-2(%eax,%ebp), %eax
	movw	%ax, -2(%ebx,%ebp)
	jmp	.L9
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
