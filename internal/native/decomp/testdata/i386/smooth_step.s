	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%ebx
	.cfi_def_cfa_offset 8
	.cfi_offset 3, -8
	call	__x86.get_pc_thunk.bx
	addl	$_GLOBAL_OFFSET_TABLE_, %ebx
	subl	$32, %esp
	.cfi_def_cfa_offset 40
	pushl	$0x00000000
	.cfi_def_cfa_offset 44
	flds	44(%esp)
	fsubs	48(%esp)
	flds	52(%esp)
	fsubs	48(%esp)
	subl	$4, %esp
	.cfi_def_cfa_offset 48
	fdivrp	%st, %st(1)
	fstps	(%esp)
	call	fmaxf@PLT
	popl	%eax
	.cfi_def_cfa_offset 44
	popl	%edx
	.cfi_def_cfa_offset 40
	pushl	$0x3f800000
	.cfi_def_cfa_offset 44
	subl	$4, %esp
	.cfi_def_cfa_offset 48
	fstps	(%esp)
	call	fminf@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 32
	fld	%st(0)
	fadd	%st(1), %st
	fsubrs	.LC2@GOTOFF(%ebx)
	fxch	%st(1)
	fmul	%st(0), %st
	fmulp	%st, %st(1)
	flds	32(%esp)
	fxam
	fnstsw	%ax
	fstp	%st(0)
	fabs
	testb	$2, %ah
	fld	%st(0)
	fchs
	fcmove	%st(1), %st
	fstp	%st(1)
	cmpb	$0, 44(%esp)
	js	.L9
	fnstcw	14(%esp)
	flds	40(%esp)
	movzwl	14(%esp), %eax
	andb	$-13, %ah
	orb	$4, %ah
	movw	%ax, 12(%esp)
	fldcw	12(%esp)
	frndint
	fldcw	14(%esp)
	fmuls	.LC3@GOTOFF(%ebx)
	addl	$24, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 4
	faddp	%st, %st(1)
	ret
	.p2align 4,,10
	.p2align 3
.L9:
	.cfi_restore_state
	flds	36(%esp)
	fabs
	fchs
	fmuls	.LC3@GOTOFF(%ebx)
	addl	$24, %esp
	.cfi_def_cfa_offset 8
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 4
	faddp	%st, %st(1)
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst4,"aM",@progbits,4
	.align 4
.LC2:
	.long	1077936128
	.align 4
.LC3:
	.long	1048576000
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
