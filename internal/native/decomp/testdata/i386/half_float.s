	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%edi
	.cfi_def_cfa_offset 8
	.cfi_offset 7, -8
	call	__x86.get_pc_thunk.di
	addl	$_GLOBAL_OFFSET_TABLE_, %edi
	pushl	%esi
	.cfi_def_cfa_offset 12
	.cfi_offset 6, -12
	pushl	%ebx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	subl	$8, %esp
	.cfi_def_cfa_offset 24
	movl	24(%esp), %edx
	movl	%edx, %ecx
	movl	%edx, %eax
	movl	%edx, %esi
	shrl	$23, %ecx
	shrl	$16, %eax
	andl	$8388607, %esi
	movzbl	%cl, %ecx
	andw	$-32768, %ax
	cmpl	$255, %ecx
	je	.L14
	leal	-112(%ecx), %ebx
	cmpl	$30, %ebx
	jg	.L15
	testl	%ebx, %ebx
	jle	.L16
	sall	$10, %ebx
	shrl	$13, %esi
	andl	$8191, %edx
	orl	%esi, %ebx
	cmpl	$4096, %edx
	ja	.L6
	jne	.L7
	testb	$1, %bl
	jne	.L6
.L7:
	addl	$8, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	orl	%ebx, %eax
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
	.p2align 4,,10
	.p2align 3
.L6:
	.cfi_restore_state
	addl	$1, %ebx
	jmp	.L7
	.p2align 4,,10
	.p2align 3
.L15:
	addl	$8, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	orb	$124, %ah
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
	.p2align 4,,10
	.p2align 3
.L14:
	.cfi_restore_state
	xorl	%edx, %edx
	testl	%esi, %esi
	setne	%dl
	addl	$8, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	sall	$9, %edx
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 12
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 8
	orl	%edx, %eax
	popl	%edi
	.cfi_restore 7
	.cfi_def_cfa_offset 4
	orb	$124, %ah
	ret
	.p2align 4,,10
	.p2align 3
.L16:
	.cfi_restore_state
	fnstcw	6(%esp)
	flds	24(%esp)
	movzwl	6(%esp), %edx
	fabs
	fmuls	.LC0@GOTOFF(%edi)
	orb	$12, %dh
	fadds	.LC1@GOTOFF(%edi)
	movw	%dx, 4(%esp)
	fldcw	4(%esp)
	fistpl	(%esp)
	fldcw	6(%esp)
	orw	(%esp), %ax
	addl	$8, %esp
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
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst4,"aM",@progbits,4
	.align 4
.LC0:
	.long	1266679808
	.align 4
.LC1:
	.long	1056964608
	.section	.text.__x86.get_pc_thunk.di,"axG",@progbits,__x86.get_pc_thunk.di,comdat
	.globl	__x86.get_pc_thunk.di
	.hidden	__x86.get_pc_thunk.di
	.type	__x86.get_pc_thunk.di, @function
__x86.get_pc_thunk.di:
	.cfi_startproc
	movl	(%esp), %edi
	ret
	.cfi_endproc
	.section	.note.GNU-stack,"",@progbits
