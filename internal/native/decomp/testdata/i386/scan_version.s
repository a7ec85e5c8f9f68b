	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"%d.%d.%hd-%15s"
.LC1:
	.string	"bad version: %s\n"
	.section	.rodata.str1.4,"aMS",@progbits,1
	.align 4
.LC3:
	.string	"%s %d/%d/%d (%d of %d, %c, %.1f%%)"
	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%edi
	.cfi_def_cfa_offset 8
	.cfi_offset 7, -8
	xorl	%eax, %eax
	pushl	%esi
	.cfi_def_cfa_offset 12
	.cfi_offset 6, -12
	pushl	%ebx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	call	__x86.get_pc_thunk.bx
	addl	$_GLOBAL_OFFSET_TABLE_, %ebx
	subl	$56, %esp
	.cfi_def_cfa_offset 72
	leal	40(%esp), %edi
	movw	%ax, 30(%esp)
	movl	72(%esp), %esi
	movl	$0, 36(%esp)
	movl	$1650553971, 40(%esp)
	movl	$25964, 44(%esp)
	movl	$0, 48(%esp)
	movl	$0, 52(%esp)
	pushl	%edi
	.cfi_def_cfa_offset 76
	leal	34(%esp), %eax
	pushl	%eax
	.cfi_def_cfa_offset 80
	leal	44(%esp), %eax
	pushl	%eax
	.cfi_def_cfa_offset 84
	leal	44(%esp), %eax
	pushl	%eax
	.cfi_def_cfa_offset 88
	leal	.LC0@GOTOFF(%ebx), %eax
	pushl	%eax
	.cfi_def_cfa_offset 92
	pushl	%esi
	.cfi_def_cfa_offset 96
	call	__isoc99_sscanf@PLT
	addl	$32, %esp
	.cfi_def_cfa_offset 64
	testl	%eax, %eax
	jle	.L6
	subl	$12, %esp
	.cfi_def_cfa_offset 76
	movl	%eax, 24(%esp)
	fildl	24(%esp)
	fmuls	.LC2@GOTOFF(%ebx)
	movsbl	44(%esp), %edx
	fstpl	(%esp)
	pushl	%edx
	.cfi_def_cfa_offset 80
	pushl	$4
	.cfi_def_cfa_offset 84
	pushl	%eax
	.cfi_def_cfa_offset 88
	movswl	46(%esp), %eax
	pushl	%eax
	.cfi_def_cfa_offset 92
	leal	.LC3@GOTOFF(%ebx), %eax
	pushl	56(%esp)
	.cfi_def_cfa_offset 96
	pushl	56(%esp)
	.cfi_def_cfa_offset 100
	pushl	%edi
	.cfi_def_cfa_offset 104
	pushl	%eax
	.cfi_def_cfa_offset 108
	pushl	112(%esp)
	.cfi_def_cfa_offset 112
	call	sprintf@PLT
	addl	$48, %esp
	.cfi_def_cfa_offset 64
.L1:
	addl	$48, %esp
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
	ret
.L6:
	.cfi_restore_state
	subl	$4, %esp
	.cfi_def_cfa_offset 68
	leal	.LC1@GOTOFF(%ebx), %eax
	pushl	%esi
	.cfi_def_cfa_offset 72
	pushl	%eax
	.cfi_def_cfa_offset 76
	movl	stderr@GOT(%ebx), %eax
	pushl	(%eax)
	.cfi_def_cfa_offset 80
	call	fprintf@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 64
	movl	$-1, %eax
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst4,"aM",@progbits,4
	.align 4
.LC2:
	.long	1103626240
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
