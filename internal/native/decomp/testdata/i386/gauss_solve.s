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
	subl	$36, %esp
	.cfi_def_cfa_offset 56
	movl	60(%esp), %ebp
	movl	64(%esp), %esi
	testl	%ebp, %ebp
	jle	.L18
	movl	56(%esp), %edx
	movl	56(%esp), %edi
	movl	%ebp, 28(%esp)
	fldl	.LC0@GOTOFF(%eax)
	movl	%esi, 64(%esp)
	movl	%edx, 4(%esp)
	addl	$40, %edx
	movl	%edx, 8(%esp)
	leal	-1(%ebp), %edx
	movl	%edx, 24(%esp)
	leal	0(%ebp,%ebp,4), %edx
	leal	(%edi,%edx,8), %edx
	leal	1(%ebp), %edi
	movl	%edx, (%esp)
	xorl	%edx, %edx
	.p2align 4,,10
	.p2align 3
.L14:
	movl	8(%esp), %ecx
	movl	4(%esp), %ebx
	leal	1(%edx), %esi
	movl	%esi, 16(%esp)
	movl	%esi, 12(%esp)
	fldl	(%ebx)
	leal	-40(%ecx), %eax
	cmpl	%esi, %ebp
	jle	.L4
	movl	12(%esp), %ebx
	movl	%edi, 20(%esp)
	movl	%eax, 12(%esp)
	movl	%edx, %eax
	jmp	.L6
	.p2align 4,,10
	.p2align 3
.L30:
	fstp	%st(0)
	fstp	%st(1)
	movl	56(%esp), %edi
	leal	(%eax,%eax,4), %esi
	addl	$1, %ebx
	addl	$40, %ecx
	leal	(%edi,%esi,8), %esi
	cmpl	%ebx, %ebp
	je	.L32
	fstp	%st(0)
	jmp	.L6
	.p2align 4,,10
	.p2align 3
.L33:
	fstp	%st(0)
.L6:
	fldl	(%ecx,%edx,8)
	movl	%ecx, %esi
	fld	%st(0)
	fabs
	fld	%st(2)
	fabs
	fxch	%st(1)
	fcomi	%st(1), %st
	jbe	.L30
	fstp	%st(3)
	fstp	%st(0)
	fxch	%st(1)
	movl	%ebx, %eax
	addl	$1, %ebx
	addl	$40, %ecx
	cmpl	%ebx, %ebp
	jne	.L33
	fstp	%st(1)
	fxch	%st(1)
	jmp	.L29
.L32:
	fstp	%st(1)
	fxch	%st(1)
.L29:
	fcomi	%st(1), %st
	fstp	%st(1)
	movl	12(%esp), %eax
	movl	20(%esp), %edi
	ja	.L34
.L31:
	cmpl	%edx, %ebp
	jl	.L8
	movl	%edx, %ecx
	.p2align 4,,10
	.p2align 3
.L9:
	fldl	(%eax,%ecx,8)
	fldl	(%esi,%ecx,8)
	fstpl	(%eax,%ecx,8)
	fstpl	(%esi,%ecx,8)
	addl	$1, %ecx
	cmpl	%edi, %ecx
	jne	.L9
.L8:
	movl	24(%esp), %esi
	cmpl	%esi, %edx
	je	.L10
	movl	8(%esp), %ebx
	movl	4(%esp), %esi
	.p2align 4,,10
	.p2align 3
.L13:
	fldl	(%ebx,%edx,8)
	fdivl	(%esi)
	cmpl	%edx, %ebp
	jl	.L35
	movl	%edx, %ecx
	.p2align 4,,10
	.p2align 3
.L12:
	fldl	(%eax,%ecx,8)
	fmul	%st(1), %st
	fsubrl	(%ebx,%ecx,8)
	fstpl	(%ebx,%ecx,8)
	addl	$1, %ecx
	cmpl	%ecx, %edi
	jne	.L12
	fstp	%st(0)
	jmp	.L11
	.p2align 4,,10
	.p2align 3
.L35:
	fstp	%st(0)
	.p2align 4,,10
	.p2align 3
.L11:
	addl	$40, %ebx
	cmpl	%ebx, (%esp)
	jne	.L13
	addl	$48, 4(%esp)
	movl	16(%esp), %edx
	addl	$40, 8(%esp)
	jmp	.L14
.L4:
	fabs
	fxch	%st(1)
	movl	%eax, %esi
	fcomi	%st(1), %st
	fstp	%st(1)
	jbe	.L31
	fstp	%st(0)
	jmp	.L20
.L34:
	fstp	%st(0)
.L20:
	addl	$36, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	xorl	%eax, %eax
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
.L10:
	.cfi_restore_state
	fstp	%st(0)
	movl	56(%esp), %edx
	leal	0(%ebp,%ebp,2), %eax
	movl	28(%esp), %ecx
	sall	$4, %eax
	movl	64(%esp), %esi
	leal	-40(%edx,%eax), %ebx
	movl	%ebx, %edi
.L17:
	fldl	(%ebx)
	cmpl	%ecx, %ebp
	jle	.L15
	leal	(%esi,%ecx,8), %edx
	movl	%edi, %eax
	.p2align 4,,10
	.p2align 3
.L16:
	fldl	(%eax)
	fmull	(%edx)
	addl	$8, %eax
	addl	$8, %edx
	fsubrp	%st, %st(1)
	cmpl	%ebx, %eax
	jne	.L16
.L15:
	fdivl	-8(%edi)
	subl	$40, %ebx
	subl	$48, %edi
	fstpl	-8(%esi,%ecx,8)
	subl	$1, %ecx
	jne	.L17
.L18:
	addl	$36, %esp
	.cfi_def_cfa_offset 20
	movl	$1, %eax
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
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC0:
	.long	-400107883
	.long	1041313291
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
