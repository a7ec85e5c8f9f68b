	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%esi
	.cfi_def_cfa_offset 8
	.cfi_offset 6, -8
	pushl	%ebx
	.cfi_def_cfa_offset 12
	.cfi_offset 3, -12
	call	__x86.get_pc_thunk.bx
	addl	$_GLOBAL_OFFSET_TABLE_, %ebx
	subl	$12, %esp
	.cfi_def_cfa_offset 24
	movl	32(%esp), %esi
	movl	24(%esp), %ecx
	movl	28(%esp), %eax
	testl	%esi, %esi
	jle	.L2
	leal	-1(%esi), %edx
	sall	$4, %edx
	leal	(%eax,%edx), %esi
	leal	16(%eax,%edx), %edx
	fldl	(%esi)
	fldl	8(%esi)
	fldz
	fld	%st(0)
	fld	%st(1)
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L10:
	fxch	%st(1)
	fxch	%st(3)
	fxch	%st(4)
	fxch	%st(1)
.L3:
	fldl	8(%eax)
	addl	$16, %eax
	fld	%st(0)
	fmul	%st(6), %st
	fstpl	(%esp)
	fldl	-16(%eax)
	fld	%st(0)
	fmul	%st(6), %st
	fsubrl	(%esp)
	fadd	%st, %st(3)
	fxch	%st(7)
	fadd	%st(1), %st
	fmul	%st(7), %st
	faddp	%st, %st(5)
	fxch	%st(5)
	fadd	%st(1), %st
	fmulp	%st, %st(6)
	fxch	%st(2)
	faddp	%st, %st(5)
	cmpl	%eax, %edx
	jne	.L10
	fstp	%st(3)
	fstp	%st(0)
	fxch	%st(1)
	fldz
	fxch	%st(1)
	fucomi	%st(1), %st
	fstp	%st(1)
	jp	.L4
	je	.L11
.L4:
	fmuls	.LC1@GOTOFF(%ebx)
	movl	%ecx, %eax
	fdivr	%st, %st(1)
	fxch	%st(1)
	fstpl	(%ecx)
	fdivrp	%st, %st(1)
	fstpl	8(%ecx)
	addl	$12, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 12
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 8
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 4
	ret	$4
	.p2align 4,,10
	.p2align 3
.L11:
	.cfi_restore_state
	fstp	%st(0)
	fstp	%st(0)
	fstp	%st(0)
.L2:
	movl	36(%esp), %eax
	movl	%eax, (%ecx)
	movl	40(%esp), %eax
	movl	%eax, 4(%ecx)
	movl	44(%esp), %eax
	movl	%eax, 8(%ecx)
	movl	48(%esp), %eax
	movl	%eax, 12(%ecx)
	addl	$12, %esp
	.cfi_def_cfa_offset 12
	movl	%ecx, %eax
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 8
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 4
	ret	$4
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst4,"aM",@progbits,4
	.align 4
.LC1:
	.long	1077936128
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
