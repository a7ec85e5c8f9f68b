	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%esi
	.cfi_def_cfa_offset 8
	.cfi_offset 6, -8
	fldz
	pushl	%ebx
	.cfi_def_cfa_offset 12
	.cfi_offset 3, -12
	call	__x86.get_pc_thunk.bx
	addl	$_GLOBAL_OFFSET_TABLE_, %ebx
	subl	$20, %esp
	.cfi_def_cfa_offset 32
	movl	40(%esp), %esi
	movl	36(%esp), %edx
	fstl	12(%esi)
	movl	$0, (%esi)
	movl	$0x7f800000, 4(%esi)
	movl	$0xff800000, 8(%esi)
	fstl	20(%esi)
	testl	%edx, %edx
	je	.L22
	movl	32(%esp), %eax
	leal	(%eax,%edx,4), %ecx
	xorl	%edx, %edx
	.p2align 4,,10
	.p2align 3
.L9:
	flds	(%eax)
	fucomi	%st(0), %st
	jp	.L23
	flds	4(%esi)
	fcomip	%st(1), %st
	jbe	.L5
	fsts	4(%esi)
.L5:
	flds	8(%esi)
	fxch	%st(1)
	fcomi	%st(1), %st
	fstp	%st(1)
	jbe	.L7
	fsts	8(%esi)
.L7:
	fldl	12(%esi)
	addl	$1, %edx
	movl	$0, 12(%esp)
	movl	%edx, 8(%esp)
	movl	%edx, (%esi)
	fsubr	%st(1), %st
	fildq	8(%esp)
	fdivr	%st(1), %st
	faddl	12(%esi)
	fstl	12(%esi)
	fsubrp	%st, %st(2)
	fmulp	%st, %st(1)
	faddp	%st, %st(1)
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L23:
	fstp	%st(0)
	.p2align 4,,10
	.p2align 3
.L4:
	addl	$4, %eax
	cmpl	%eax, %ecx
	jne	.L9
	cmpl	$1, %edx
	ja	.L21
	fstp	%st(0)
	jmp	.L1
	.p2align 4,,10
	.p2align 3
.L22:
	fstp	%st(0)
.L1:
	addl	$20, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 12
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 8
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 4
	ret
	.p2align 4,,10
	.p2align 3
.L21:
	.cfi_restore_state
	subl	$1, %edx
	movl	$0, 12(%esp)
	movl	%edx, 8(%esp)
	fildq	8(%esp)
	fdivrp	%st, %st(1)
	fldz
	fucomip	%st(1), %st
	ja	.L18
	fsqrt
.L13:
	fstpl	20(%esi)
	addl	$20, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 12
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 8
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 4
	ret
.L18:
	.cfi_restore_state
	subl	$16, %esp
	.cfi_def_cfa_offset 48
	fstpl	(%esp)
	call	sqrt@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 32
	jmp	.L13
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
