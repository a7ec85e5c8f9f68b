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
	subl	$44, %esp
	.cfi_def_cfa_offset 64
	movl	64(%esp), %ebp
	call	__errno_location@PLT
	xorl	%ecx, %ecx
	movl	$0, (%eax)
	cmpb	$0, 0(%ebp)
	movl	%eax, 8(%esp)
	je	.L2
	leal	28(%esp), %eax
	movl	%ecx, 12(%esp)
	movl	%eax, 4(%esp)
.L9:
	subl	$4, %esp
	.cfi_def_cfa_offset 68
	pushl	$10
	.cfi_def_cfa_offset 72
	pushl	12(%esp)
	.cfi_def_cfa_offset 76
	pushl	%ebp
	.cfi_def_cfa_offset 80
	call	strtol@PLT
	movl	44(%esp), %edi
	addl	$16, %esp
	.cfi_def_cfa_offset 64
	movl	%eax, %esi
	cmpl	%ebp, %edi
	je	.L12
	movl	8(%esp), %eax
	movl	(%eax), %eax
	testl	%eax, %eax
	jne	.L12
	call	__ctype_tolower_loc@PLT
	movzbl	(%edi), %ecx
	movl	(%eax), %eax
	movl	(%eax,%ecx,4), %eax
	cmpl	$109, %eax
	je	.L4
	jg	.L5
	cmpl	$100, %eax
	je	.L6
	cmpl	$104, %eax
	jne	.L12
.L7:
	imull	$60, %esi, %esi
.L4:
	imull	$60, %esi, %esi
.L8:
	addl	%esi, 12(%esp)
	cmpb	$0, 1(%edi)
	leal	1(%edi), %ebp
	jne	.L9
	movl	12(%esp), %ecx
.L2:
	movl	68(%esp), %eax
	movl	%ecx, (%eax)
	addl	$44, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	$1, %eax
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
.L5:
	.cfi_restore_state
	cmpl	$115, %eax
	je	.L8
.L12:
	addl	$44, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	xorl	%eax, %eax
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
	leal	(%esi,%esi,2), %esi
	sall	$3, %esi
	jmp	.L7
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
