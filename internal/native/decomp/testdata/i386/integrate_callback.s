	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	call	__x86.get_pc_thunk.bp
	addl	$_GLOBAL_OFFSET_TABLE_, %ebp
	pushl	%edi
	.cfi_def_cfa_offset 12
	.cfi_offset 7, -12
	pushl	%esi
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	subl	$76, %esp
	.cfi_def_cfa_offset 96
	fldl	100(%esp)
	movl	116(%esp), %edi
	movl	96(%esp), %esi
	movl	%edi, 24(%esp)
	fstl	56(%esp)
	fldl	108(%esp)
	fld	%st(1)
	fsubr	%st(1), %st
	fxch	%st(1)
	fstpl	32(%esp)
	fildl	24(%esp)
	fdivrp	%st, %st(1)
	fstpl	48(%esp)
	fstpl	(%esp)
	call	*%esi
	fstpl	24(%esp)
	fldl	32(%esp)
	fstpl	(%esp)
	call	*%esi
	fldl	24(%esp)
	addl	$16, %esp
	.cfi_def_cfa_offset 80
	faddp	%st, %st(1)
	cmpl	$1, %edi
	jle	.L2
	movl	$1, %ebx
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L9:
	flds	.LC1@GOTOFF(%ebp)
	fstpl	8(%esp)
.L3:
	fstpl	24(%esp)
	subl	$16, %esp
	.cfi_def_cfa_offset 96
	movl	%ebx, 32(%esp)
	fildl	32(%esp)
	addl	$1, %ebx
	fmull	48(%esp)
	faddl	56(%esp)
	fstpl	(%esp)
	call	*%esi
	fmull	24(%esp)
	fldl	40(%esp)
	addl	$16, %esp
	.cfi_def_cfa_offset 80
	faddp	%st, %st(1)
	cmpl	%ebx, %edi
	je	.L2
.L4:
	testb	$1, %bl
	je	.L9
	flds	.LC0@GOTOFF(%ebp)
	fstpl	8(%esp)
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L2:
	fldl	32(%esp)
	movl	%esi, %eax
	fmulp	%st, %st(1)
	fdivs	.LC2@GOTOFF(%ebp)
	fstpl	80(%esp)
	addl	$60, %esp
	.cfi_def_cfa_offset 20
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
	jmp	*%eax
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst4,"aM",@progbits,4
	.align 4
.LC0:
	.long	1082130432
	.align 4
.LC1:
	.long	1073741824
	.align 4
.LC2:
	.long	1077936128
	.section	.text.__x86.get_pc_thunk.bp,"axG",@progbits,__x86.get_pc_thunk.bp,comdat
	.globl	__x86.get_pc_thunk.bp
	.hidden	__x86.get_pc_thunk.bp
	.type	__x86.get_pc_thunk.bp, @function
__x86.get_pc_thunk.bp:
	.cfi_startproc
	movl	(%esp), %ebp
	ret
	.cfi_endproc
	.section	.note.GNU-stack,"",@progbits
