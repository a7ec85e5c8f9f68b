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
	call	__x86.get_pc_thunk.si
	addl	$_GLOBAL_OFFSET_TABLE_, %esi
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	subl	$4, %esp
	.cfi_def_cfa_offset 24
	movl	24(%esp), %edi
	movl	28(%esp), %edx
	movl	32(%esp), %ecx
	movl	4+table@GOTOFF(%esi), %ebx
	testl	%ebx, %ebx
	jne	.L2
	movl	%edx, %ebp
	movl	%ecx, %edi
	.p2align 4,,10
	.p2align 3
.L5:
	movl	%ebx, (%esp)
	movl	%ebx, %eax
	movl	$8, %edx
	.p2align 4,,10
	.p2align 3
.L4:
	movl	%eax, %ebx
	shrl	%eax
	movl	%eax, %ecx
	andl	$1, %ebx
	xorl	$-306674912, %ecx
	testl	%ebx, %ebx
	cmovne	%ecx, %eax
	subl	$1, %edx
	jne	.L4
	movl	(%esp), %ebx
	movl	%eax, table@GOTOFF(%esi,%ebx,4)
	addl	$1, %ebx
	cmpl	$256, %ebx
	jne	.L5
	movl	%edi, %ecx
	movl	24(%esp), %edi
	movl	%ebp, %edx
.L2:
	movl	%edi, %eax
	notl	%eax
	testl	%ecx, %ecx
	je	.L8
	leal	(%edx,%ecx), %ebx
	leal	table@GOTOFF(%esi), %esi
	.p2align 4,,10
	.p2align 3
.L7:
	movzbl	(%edx), %ecx
	addl	$1, %edx
	xorl	%eax, %ecx
	shrl	$8, %eax
	movzbl	%cl, %ecx
	xorl	(%esi,%ecx,4), %eax
	cmpl	%ebx, %edx
	jne	.L7
	addl	$4, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	notl	%eax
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
.L8:
	.cfi_restore_state
	addl	$4, %esp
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
	.size	subject, .-subject
	.local	table
	.comm	table,1024,32
	.section	.text.__x86.get_pc_thunk.si,"axG",@progbits,__x86.get_pc_thunk.si,comdat
	.globl	__x86.get_pc_thunk.si
	.hidden	__x86.get_pc_thunk.si
	.type	__x86.get_pc_thunk.si, @function
__x86.get_pc_thunk.si:
	.cfi_startproc
	movl	(%esp), %esi
	ret
	.cfi_endproc
	.section	.note.GNU-stack,"",@progbits
