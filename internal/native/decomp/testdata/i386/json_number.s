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
	movl	64(%esp), %esi
	movzbl	(%esi), %eax
	cmpb	$45, %al
	je	.L26
	fld1
	fstpl	16(%esp)
.L2:
	cmpb	$48, %al
	je	.L27
	leal	-49(%eax), %edx
	cmpb	$8, %dl
	ja	.L18
	fldz
	flds	.LC3@GOTOFF(%ebx)
	.p2align 4,,10
	.p2align 3
.L6:
	subl	$48, %eax
	fmul	%st, %st(1)
	addl	$1, %esi
	cbtw
	movw	%ax, 8(%esp)
	movzbl	(%esi), %eax
	filds	8(%esp)
	leal	-48(%eax), %edx
	faddp	%st, %st(2)
	cmpb	$9, %dl
	jbe	.L6
	fstp	%st(0)
	movl	$0, 8(%esp)
	cmpb	$46, %al
	je	.L28
.L7:
	andl	$-33, %eax
	movl	%esi, %edi
	cmpb	$69, %al
	jne	.L9
	movzbl	1(%esi), %ecx
	leal	-43(%ecx), %eax
	movl	%ecx, %ebp
	testb	$-3, %al
	je	.L10
	addl	$1, %edi
	movl	%ecx, %eax
.L11:
	subl	$48, %ebp
	xorl	%esi, %esi
	movl	%ebp, %edx
	cmpb	$9, %dl
	ja	.L12
	.p2align 4,,10
	.p2align 3
.L13:
	subl	$48, %eax
	leal	(%esi,%esi,4), %esi
	addl	$1, %edi
	movsbl	%al, %eax
	leal	(%eax,%esi,2), %esi
	movzbl	(%edi), %eax
	leal	-48(%eax), %edx
	cmpb	$9, %dl
	jbe	.L13
.L12:
	movl	%esi, %eax
	negl	%eax
	cmpb	$45, %cl
	cmove	%eax, %esi
	addl	%esi, 8(%esp)
.L9:
	fstpl	24(%esp)
	fildl	8(%esp)
	subl	$8, %esp
	.cfi_def_cfa_offset 72
	fstpl	(%esp)
	pushl	$1076101120
	.cfi_def_cfa_offset 76
	pushl	$0
	.cfi_def_cfa_offset 80
	call	pow@PLT
	fldl	40(%esp)
	fmull	32(%esp)
	movl	84(%esp), %eax
	addl	$16, %esp
	.cfi_def_cfa_offset 64
	fmulp	%st, %st(1)
	fstpl	(%eax)
	addl	$44, %esp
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
	.p2align 4,,10
	.p2align 3
.L27:
	.cfi_restore_state
	movzbl	1(%esi), %eax
	movl	$0, 8(%esp)
	addl	$1, %esi
	fldz
	cmpb	$46, %al
	jne	.L7
.L28:
	fstpl	8(%esp)
	call	__ctype_b_loc@PLT
	movzbl	1(%esi), %edi
	leal	1(%esi), %ecx
	movl	(%eax), %edx
	movl	%edi, %eax
	testb	$8, 1(%edx,%edi,2)
	je	.L18
	flds	.LC3@GOTOFF(%ebx)
	fldl	8(%esp)
	.p2align 4,,10
	.p2align 3
.L8:
	movsbl	%al, %eax
	fmul	%st(1), %st
	movzbl	1(%ecx), %edi
	addl	$1, %ecx
	subl	$48, %eax
	movl	%eax, 8(%esp)
	fildl	8(%esp)
	movl	%edi, %eax
	faddp	%st, %st(1)
	testb	$8, 1(%edx,%edi,2)
	jne	.L8
	fstp	%st(1)
	subl	%ecx, %esi
	leal	1(%esi), %edi
	movl	%ecx, %esi
	movl	%edi, 8(%esp)
	jmp	.L7
	.p2align 4,,10
	.p2align 3
.L26:
	fld1
	movzbl	1(%esi), %eax
	addl	$1, %esi
	fchs
	fstpl	16(%esp)
	jmp	.L2
	.p2align 4,,10
	.p2align 3
.L10:
	movzbl	2(%esi), %eax
	addl	$2, %edi
	movl	%eax, %ebp
	jmp	.L11
	.p2align 4,,10
	.p2align 3
.L18:
	addl	$44, %esp
	.cfi_def_cfa_offset 20
	xorl	%edi, %edi
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	movl	%edi, %eax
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
	.section	.rodata.cst4,"aM",@progbits,4
	.align 4
.LC3:
	.long	1092616192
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
