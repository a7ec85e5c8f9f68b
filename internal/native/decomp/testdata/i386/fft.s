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
	subl	$60, %esp
	.cfi_def_cfa_offset 80
	movl	84(%esp), %esi
	cmpl	$1, %esi
	jbe	.L1
	movl	80(%esp), %eax
	movl	%esi, %ebp
	xorl	%edx, %edx
	movl	$1, %edi
	shrl	%ebp
	leal	16(%eax), %ecx
	.p2align 4,,10
	.p2align 3
.L6:
	movl	%ebp, %eax
	testl	%edx, %ebp
	je	.L3
	movl	84(%esp), %esi
	.p2align 4,,10
	.p2align 3
.L4:
	xorl	%eax, %edx
	shrl	%eax
	testl	%eax, %edx
	jne	.L4
	movl	%esi, 84(%esp)
.L3:
	xorl	%eax, %edx
	cmpl	%edx, %edi
	jnb	.L5
	movl	%edx, %eax
	fldl	8(%ecx)
	fldl	(%ecx)
	sall	$4, %eax
	addl	80(%esp), %eax
	movl	(%eax), %esi
	movl	%esi, (%ecx)
	movl	4(%eax), %esi
	movl	%esi, 4(%ecx)
	movl	8(%eax), %esi
	movl	%esi, 8(%ecx)
	movl	12(%eax), %esi
	movl	%esi, 12(%ecx)
	fstpl	(%eax)
	fstpl	8(%eax)
.L5:
	addl	$1, %edi
	addl	$16, %ecx
	cmpl	%edi, 84(%esp)
	jne	.L6
	leal	40(%esp), %eax
	movl	$2, %ebp
	movl	%eax, 24(%esp)
	leal	32(%esp), %eax
	movl	%eax, 28(%esp)
	.p2align 4,,10
	.p2align 3
.L7:
	movl	%ebp, %eax
	shrl	%eax
	movl	%eax, 12(%esp)
	je	.L23
	movl	12(%esp), %eax
	movl	80(%esp), %esi
	movl	%ebp, (%esp)
	movl	$0, 4(%esp)
	fildq	(%esp)
	sall	$4, %eax
	movl	$0, (%esp)
	leal	8(%esi,%eax), %eax
	movl	%ebp, %esi
	movl	%eax, 8(%esp)
	sall	$4, %esi
	fstpl	16(%esp)
	.p2align 4,,10
	.p2align 3
.L9:
	pushl	28(%esp)
	.cfi_def_cfa_offset 84
	pushl	28(%esp)
	.cfi_def_cfa_offset 88
	fildl	8(%esp)
	fmull	.LC0@GOTOFF(%ebx)
	fdivl	24(%esp)
	subl	$8, %esp
	.cfi_def_cfa_offset 96
	fstpl	(%esp)
	call	sincos@PLT
	fldl	48(%esp)
	fldl	56(%esp)
	addl	$16, %esp
	.cfi_def_cfa_offset 80
	cmpl	%edi, (%esp)
	jnb	.L24
	movl	(%esp), %ecx
	movl	8(%esp), %edx
	movl	%ecx, %eax
	sall	$4, %eax
	addl	80(%esp), %eax
	.p2align 4,,10
	.p2align 3
.L11:
	fldl	(%eax)
	fldl	8(%eax)
	addl	%ebp, %ecx
	fldl	-8(%edx)
	fmul	%st(4), %st
	fldl	(%edx)
	fmul	%st(4), %st
	fsubrp	%st, %st(1)
	fldl	-8(%edx)
	fmul	%st(4), %st
	fldl	(%edx)
	fmul	%st(6), %st
	faddp	%st, %st(1)
	fld	%st(3)
	fadd	%st(2), %st
	fstpl	(%eax)
	fld	%st(2)
	fadd	%st(1), %st
	fstpl	8(%eax)
	fxch	%st(3)
	addl	%esi, %eax
	fsubp	%st, %st(1)
	fstpl	-8(%edx)
	fsubp	%st, %st(1)
	fstpl	(%edx)
	addl	%esi, %edx
	cmpl	%edi, %ecx
	jb	.L11
	fstp	%st(0)
	fstp	%st(0)
	jmp	.L12
	.p2align 4,,10
	.p2align 3
.L24:
	fstp	%st(0)
	fstp	%st(0)
	.p2align 4,,10
	.p2align 3
.L12:
	addl	$1, (%esp)
	movl	12(%esp), %ecx
	movl	(%esp), %eax
	addl	$16, 8(%esp)
	cmpl	%ecx, %eax
	jne	.L9
	addl	%ebp, %ebp
	cmpl	%ebp, %edi
	jnb	.L7
.L1:
	addl	$60, %esp
	.cfi_remember_state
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
	ret
.L23:
	.cfi_restore_state
	xorl	%ebp, %ebp
	jmp	.L7
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC0:
	.long	1413754136
	.long	-1072094725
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
