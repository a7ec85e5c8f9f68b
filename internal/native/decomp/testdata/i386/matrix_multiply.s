	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	call	__x86.get_pc_thunk.ax
	addl	$_GLOBAL_OFFSET_TABLE_, %eax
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
	subl	$44, %esp
	.cfi_def_cfa_offset 64
	movl	76(%esp), %edx
	movl	84(%esp), %edi
	movl	%eax, 20(%esp)
	testl	%edx, %edx
	jle	.L1
	movl	80(%esp), %eax
	movl	68(%esp), %ebp
	movl	$0, 16(%esp)
	leal	0(,%edi,4), %edx
	movl	64(%esp), %esi
	movl	$0, 12(%esp)
	sall	$2, %eax
	movl	%eax, 28(%esp)
	addl	%eax, %ebp
	addl	%edx, %esi
	.p2align 4,,10
	.p2align 3
.L3:
	testl	%edi, %edi
	jle	.L10
	subl	$4, %esp
	.cfi_def_cfa_offset 68
	movl	%esi, %eax
	pushl	%edx
	.cfi_def_cfa_offset 72
	subl	%edx, %eax
	movl	%edx, 16(%esp)
	pushl	$0
	.cfi_def_cfa_offset 76
	pushl	%eax
	.cfi_def_cfa_offset 80
	movl	36(%esp), %ebx
	call	memset@PLT
	movl	24(%esp), %edx
	addl	$16, %esp
	.cfi_def_cfa_offset 64
.L10:
	movl	80(%esp), %eax
	testl	%eax, %eax
	jle	.L4
	movl	68(%esp), %eax
	movl	16(%esp), %ebx
	movl	%edx, 24(%esp)
	fldz
	leal	(%eax,%ebx,4), %ecx
	movl	%esi, %eax
	xorl	%ebx, %ebx
	subl	%edx, %eax
	movl	%eax, 8(%esp)
	jmp	.L8
	.p2align 4,,10
	.p2align 3
.L18:
	fstp	%st(0)
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L19:
	fstp	%st(0)
	.p2align 4,,10
	.p2align 3
.L5:
	addl	$4, %ecx
	addl	%edi, %ebx
	cmpl	%ebp, %ecx
	je	.L17
.L8:
	flds	(%ecx)
	fucomi	%st(1), %st
	jp	.L11
	je	.L18
.L11:
	testl	%edi, %edi
	jle	.L19
	movl	72(%esp), %eax
	leal	(%eax,%ebx,4), %edx
	movl	8(%esp), %eax
	.p2align 4,,10
	.p2align 3
.L7:
	flds	(%edx)
	addl	$4, %eax
	addl	$4, %edx
	fmul	%st(1), %st
	fadds	-4(%eax)
	fstps	-4(%eax)
	cmpl	%esi, %eax
	jne	.L7
	fstp	%st(0)
	addl	$4, %ecx
	addl	%edi, %ebx
	cmpl	%ebp, %ecx
	jne	.L8
	fstp	%st(0)
	jmp	.L16
	.p2align 4,,10
	.p2align 3
.L17:
	fstp	%st(0)
.L16:
	movl	24(%esp), %edx
.L4:
	movl	28(%esp), %ebx
	addl	$1, 12(%esp)
	addl	%edx, %esi
	movl	80(%esp), %ecx
	movl	12(%esp), %eax
	addl	%ecx, 16(%esp)
	addl	%ebx, %ebp
	cmpl	%eax, 76(%esp)
	jne	.L3
.L1:
	addl	$44, %esp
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
	.cfi_endproc
	.size	subject, .-subject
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
