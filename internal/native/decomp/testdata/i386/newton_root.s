	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%edi
	.cfi_def_cfa_offset 8
	.cfi_offset 7, -8
	pushl	%esi
	.cfi_def_cfa_offset 12
	.cfi_offset 6, -12
	pushl	%ebx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movl	16(%esp), %edx
	call	__x86.get_pc_thunk.bx
	addl	$_GLOBAL_OFFSET_TABLE_, %ebx
	movl	20(%esp), %esi
	movl	32(%esp), %edi
	fldl	24(%esp)
	movl	$0, (%edi)
	fldl	(%edx,%esi,8)
	testl	%esi, %esi
	jle	.L13
	fldl	.LC2@GOTOFF(%ebx)
	subl	$1, %esi
	movl	$1, %ecx
	.p2align 4,,10
	.p2align 3
.L6:
	fld	%st(1)
	movl	%esi, %eax
	fldz
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L14:
	fxch	%st(1)
.L3:
	fmul	%st(4), %st
	fadd	%st(1), %st
	fxch	%st(1)
	fmul	%st(4), %st
	faddl	(%edx,%eax,8)
	subl	$1, %eax
	jnb	.L14
	fldz
	fxch	%st(2)
	fucomi	%st(2), %st
	fstp	%st(2)
	jp	.L8
	je	.L15
.L8:
	fdivp	%st, %st(1)
	fsubr	%st, %st(3)
	fabs
	fxch	%st(1)
	fcomi	%st(1), %st
	fstp	%st(1)
	ja	.L16
	movl	%ecx, (%edi)
	addl	$1, %ecx
	cmpl	$41, %ecx
	jne	.L6
	fstp	%st(0)
	fstp	%st(0)
	jmp	.L1
.L16:
	fstp	%st(0)
	fstp	%st(0)
.L1:
	popl	%ebx
	.cfi_remember_state
	.cfi_restore 3
	.cfi_def_cfa_offset 12
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 8
	popl	%edi
	.cfi_restore 7
	.cfi_def_cfa_offset 4
	ret
.L13:
	.cfi_restore_state
	fstp	%st(0)
	fstp	%st(0)
	jmp	.L2
.L15:
	fstp	%st(0)
	fstp	%st(0)
	fstp	%st(0)
	fstp	%st(0)
	fstp	%st(0)
.L2:
	flds	.LC1@GOTOFF(%ebx)
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 12
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 8
	popl	%edi
	.cfi_restore 7
	.cfi_def_cfa_offset 4
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst4,"aM",@progbits,4
	.align 4
.LC1:
	.long	2143289344
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC2:
	.long	-1698910392
	.long	1048238066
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
