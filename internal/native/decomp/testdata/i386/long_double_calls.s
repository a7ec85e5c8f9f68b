	.text
	.p2align 4
	.type	series, @function
series:
	.cfi_startproc
	subl	$4, %esp
	.cfi_def_cfa_offset 8
	fldt	8(%esp)
	testl	%eax, %eax
	jle	.L4
	fld1
	addl	$1, %eax
	movl	$1, %edx
	fldz
	.p2align 4,,10
	.p2align 3
.L3:
	fadd	%st(1), %st
	movl	%edx, (%esp)
	fildl	(%esp)
	addl	$1, %edx
	fdivr	%st(3), %st
	fmulp	%st, %st(2)
	cmpl	%edx, %eax
	jne	.L3
	fstp	%st(1)
	fstp	%st(1)
	addl	$4, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 4
	ret
	.p2align 4,,10
	.p2align 3
.L4:
	.cfi_restore_state
	fstp	%st(0)
	fldz
	addl	$4, %esp
	.cfi_def_cfa_offset 4
	ret
	.cfi_endproc
	.size	series, .-series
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
	subl	$44, %esp
	.cfi_def_cfa_offset 56
	movl	60(%esp), %esi
	pushl	$0
	.cfi_def_cfa_offset 60
	pushl	60(%esp)
	.cfi_def_cfa_offset 64
	call	strtold@PLT
	movl	%esi, %eax
	fld	%st(0)
	fstpt	(%esp)
	fstpt	32(%esp)
	call	series
	movl	%esi, %eax
	fstpt	16(%esp)
	fldt	32(%esp)
	shrl	$31, %eax
	addl	%esi, %eax
	sarl	%eax
	fchs
	fstpt	(%esp)
	call	series
	fldt	16(%esp)
	fsubp	%st, %st(1)
	fstpl	16(%esp)
	fldl	16(%esp)
	addl	$52, %esp
	.cfi_def_cfa_offset 12
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 8
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 4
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
