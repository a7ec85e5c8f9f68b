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
	subl	$8, %esp
	.cfi_def_cfa_offset 16
	movl	20(%esp), %ecx
	movl	24(%esp), %eax
	movl	28(%esp), %edx
	testl	%ecx, %ecx
	je	.L5
	movl	%eax, (%esp)
	movl	%edx, 4(%esp)
	fildq	(%esp)
	testl	%edx, %edx
	jns	.L3
	fadds	.LC2@GOTOFF(%ebx)
.L3:
	movl	16(%esp), %eax
	fldz
	leal	(%eax,%ecx,8), %edx
	.p2align 4,,10
	.p2align 3
.L4:
	fld	%st(1)
	fmull	(%eax)
	addl	$8, %eax
	faddp	%st, %st(1)
	cmpl	%eax, %edx
	jne	.L4
	fstp	%st(1)
	movl	%ecx, (%esp)
	fildl	(%esp)
	fdivrp	%st, %st(1)
	fstpl	(%esp)
	fldl	(%esp)
	addl	$8, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 4
	ret
	.p2align 4,,10
	.p2align 3
.L5:
	.cfi_restore_state
	flds	.LC1@GOTOFF(%ebx)
	addl	$8, %esp
	.cfi_def_cfa_offset 8
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 4
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst4,"aM",@progbits,4
	.align 4
.LC1:
	.long	2143289344
	.align 4
.LC2:
	.long	1602224128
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
