	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	movl	%esp, %ebp
	.cfi_def_cfa_register 5
	pushl	%edi
	pushl	%esi
	pushl	%ebx
	.cfi_offset 7, -12
	.cfi_offset 6, -16
	.cfi_offset 3, -20
	call	__x86.get_pc_thunk.bx
	addl	$_GLOBAL_OFFSET_TABLE_, %ebx
	subl	$56, %esp
	movl	8(%ebp), %esi
	pushl	12(%ebp)
	call	strlen@PLT
	addl	$16, %esp
	movl	%eax, %ecx
	leal	19(,%eax,4), %eax
	andl	$-16, %eax
	subl	%eax, %esp
	leal	3(%esp), %eax
	movl	%eax, %edx
	andl	$-4, %eax
	movl	%eax, -40(%ebp)
	movl	%eax, %ebx
	shrl	$2, %edx
	xorl	%eax, %eax
	.p2align 4,,10
	.p2align 3
.L2:
	movl	%eax, %edi
	movl	%eax, (%ebx,%eax,4)
	leal	1(%eax), %eax
	cmpl	%edi, %ecx
	jne	.L2
	movzbl	(%esi), %eax
	movb	%al, -25(%ebp)
	testb	%al, %al
	je	.L7
	movl	0(,%edx,4), %eax
	movl	12(%ebp), %ebx
	movl	%edi, -44(%ebp)
	addl	%edi, %ebx
	subl	%eax, %esi
	movl	%ebx, -32(%ebp)
	movl	%esi, -48(%ebp)
	.p2align 4,,10
	.p2align 3
.L6:
	movl	-40(%ebp), %edi
	movl	-44(%ebp), %edx
	movl	%eax, %esi
	addl	$1, %eax
	movl	%eax, (%edi)
	testl	%edx, %edx
	je	.L4
	movl	%eax, -36(%ebp)
	movl	12(%ebp), %ebx
	leal	4(%edi), %ecx
	movl	%eax, %edx
	.p2align 4,,10
	.p2align 3
.L5:
	movzbl	-25(%ebp), %eax
	cmpb	%al, (%ebx)
	setne	%al
	movzbl	%al, %eax
	addl	%esi, %eax
	movl	(%ecx), %esi
	leal	1(%esi), %edi
	cmpl	%eax, %edi
	cmovle	%edi, %eax
	addl	$1, %edx
	cmpl	%edx, %eax
	cmovle	%eax, %edx
	addl	$1, %ebx
	addl	$4, %ecx
	movl	%edx, -4(%ecx)
	cmpl	%ebx, -32(%ebp)
	jne	.L5
	movl	-36(%ebp), %eax
.L4:
	movl	-48(%ebp), %esi
	movzbl	(%esi,%eax), %ecx
	movb	%cl, -25(%ebp)
	testb	%cl, %cl
	jne	.L6
	movl	-44(%ebp), %edi
.L7:
	movl	-40(%ebp), %eax
	movl	(%eax,%edi,4), %eax
	leal	-12(%ebp), %esp
	popl	%ebx
	.cfi_restore 3
	popl	%esi
	.cfi_restore 6
	popl	%edi
	.cfi_restore 7
	popl	%ebp
	.cfi_restore 5
	.cfi_def_cfa 4, 4
	ret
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
