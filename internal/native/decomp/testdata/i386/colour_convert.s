	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	call	__x86.get_pc_thunk.ax
	addl	$_GLOBAL_OFFSET_TABLE_, %eax
	pushl	%edi
	.cfi_def_cfa_offset 8
	.cfi_offset 7, -8
	pushl	%esi
	.cfi_def_cfa_offset 12
	.cfi_offset 6, -12
	pushl	%ebx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	subl	$16, %esp
	.cfi_def_cfa_offset 32
	fnstcw	14(%esp)
	flds	36(%esp)
	flds	40(%esp)
	flds	.LC0@GOTOFF(%eax)
	movl	32(%esp), %edx
	movzwl	14(%esp), %ecx
	fdivr	%st(2), %st
	orb	$12, %ch
	movw	%cx, 12(%esp)
	fldcw	12(%esp)
	fistpl	(%esp)
	fldcw	14(%esp)
	movl	(%esp), %ecx
	imull	$360, %ecx, %ecx
	movl	%ecx, (%esp)
	fildl	(%esp)
	fsubrp	%st, %st(2)
	fxch	%st(1)
	fdivs	.LC1@GOTOFF(%eax)
	fldz
	fcomip	%st(1), %st
	jbe	.L2
	fadds	.LC3@GOTOFF(%eax)
.L2:
	fldcw	12(%esp)
	fistl	(%esp)
	fldcw	14(%esp)
	fildl	(%esp)
	movl	(%esp), %edi
	fsubrp	%st, %st(1)
	flds	.LC4@GOTOFF(%eax)
	fmuls	44(%esp)
	fldcw	12(%esp)
	fists	(%esp)
	fldcw	14(%esp)
	movzbl	(%esp), %esi
	fld1
	fld	%st(0)
	fsub	%st(4), %st
	fmul	%st(2), %st
	fldcw	12(%esp)
	fistps	6(%esp)
	fldcw	14(%esp)
	movzbl	6(%esp), %ecx
	fld	%st(2)
	fmul	%st(4), %st
	fsubr	%st(1), %st
	fmul	%st(2), %st
	fldcw	12(%esp)
	fistps	10(%esp)
	fldcw	14(%esp)
	fsub	%st, %st(2)
	fxch	%st(2)
	fmulp	%st, %st(3)
	fxch	%st(2)
	fsubrp	%st, %st(1)
	fmulp	%st, %st(1)
	fldcw	12(%esp)
	fistps	8(%esp)
	fldcw	14(%esp)
	movzbl	8(%esp), %ebx
	cmpl	$4, %edi
	ja	.L4
	addl	.L6@GOTOFF(%eax,%edi,4), %eax
	jmp	*%eax
	.section	.rodata
	.align 4
	.align 4
.L6:
	.long	.L10@GOTOFF
	.long	.L9@GOTOFF
	.long	.L8@GOTOFF
	.long	.L7@GOTOFF
	.long	.L5@GOTOFF
	.text
	.p2align 4,,10
	.p2align 3
.L9:
	movzbl	(%esp), %ebx
	movzbl	10(%esp), %esi
.L10:
	movl	%esi, %eax
	movb	%bl, 1(%edx)
	movb	%al, (%edx)
	movl	%edx, %eax
	movb	%cl, 2(%edx)
	addl	$16, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 12
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 8
	popl	%edi
	.cfi_restore 7
	.cfi_def_cfa_offset 4
	ret	$4
	.p2align 4,,10
	.p2align 3
.L5:
	.cfi_restore_state
	movzbl	(%esp), %ecx
	movzbl	8(%esp), %esi
	movzbl	6(%esp), %ebx
	jmp	.L10
	.p2align 4,,10
	.p2align 3
.L8:
	movzbl	8(%esp), %ecx
	movzbl	(%esp), %ebx
	movzbl	6(%esp), %esi
	jmp	.L10
	.p2align 4,,10
	.p2align 3
.L7:
	movzbl	10(%esp), %ebx
	movzbl	(%esp), %ecx
	movzbl	6(%esp), %esi
	jmp	.L10
.L4:
	movzbl	6(%esp), %ebx
	movzbl	10(%esp), %ecx
	jmp	.L10
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst4,"aM",@progbits,4
	.align 4
.LC0:
	.long	1135869952
	.align 4
.LC1:
	.long	1114636288
	.align 4
.LC3:
	.long	1086324736
	.align 4
.LC4:
	.long	1132396544
	.section	.text.__x86.get_pc_thunk.ax,"axG",@progbits,__x86.get_pc_thunk.ax,comdat
	.globl	__x86.get_pc_thunk.ax
	.hidden	__x86.get_pc_thunk.ax
	.type	__x86.get_pc_thunk.ax, @function
__x86.get_pc_thunk.ax:
	.cfi_startproc
	movl	(%esp), %eax
	ret
	.cfi_endproc
	.section	.note.GNU-stack,"",@progbits
