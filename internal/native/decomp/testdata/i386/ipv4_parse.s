	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"%d"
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
	xorl	%esi, %esi
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	subl	$44, %esp
	.cfi_def_cfa_offset 64
	movl	64(%esp), %edx
	movl	%eax, 12(%esp)
	movl	$0, 4(%esp)
	movsbl	(%edx), %eax
	leal	-48(%eax), %ecx
	cmpb	$9, %cl
	ja	.L13
.L11:
	xorl	%ebx, %ebx
	movl	%esi, 8(%esp)
	xorl	%ecx, %ecx
	movl	%ebx, (%esp)
	.p2align 4,,10
	.p2align 3
.L2:
	leal	(%ecx,%ecx,4), %ecx
	movl	%edx, %edi
	addl	$1, %edx
	leal	-48(%eax,%ecx,2), %ecx
	movl	(%esp), %eax
	movl	%eax, %ebp
	addl	$1, %eax
	movl	%eax, (%esp)
	movsbl	(%edx), %eax
	leal	-48(%eax), %esi
	movl	%esi, %ebx
	cmpb	$9, %bl
	jbe	.L2
	movl	8(%esp), %esi
	cmpl	$255, %ecx
	ja	.L13
	cmpl	$2, %ebp
	ja	.L13
	movl	4(%esp), %ebx
	addl	$1, %esi
	sall	$8, %ebx
	orl	%ecx, %ebx
	movl	%ebx, 4(%esp)
	cmpl	$4, %esi
	je	.L5
	addl	$2, %edi
	cmpb	$46, %al
	jne	.L13
	movsbl	1(%edx), %eax
	movl	%edi, %edx
	leal	-48(%eax), %ecx
	cmpb	$9, %cl
	jbe	.L11
.L13:
	addl	$44, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	$-1, %eax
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
	.p2align 4,,10
	.p2align 3
.L5:
	.cfi_restore_state
	movl	$32, 28(%esp)
	cmpb	$47, %al
	je	.L23
	testb	%al, %al
	jne	.L16
	movl	$-1, %edx
	movl	$32, %eax
.L10:
	movl	72(%esp), %ecx
	movl	4(%esp), %edi
	movl	%edx, (%ecx)
	movl	68(%esp), %edx
	movl	%edi, (%edx)
.L1:
	addl	$44, %esp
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
	subl	$4, %esp
	.cfi_def_cfa_offset 68
	addl	$2, %edi
	leal	32(%esp), %eax
	pushl	%eax
	.cfi_def_cfa_offset 72
	movl	20(%esp), %ebx
	leal	.LC0@GOTOFF(%ebx), %eax
	pushl	%eax
	.cfi_def_cfa_offset 76
	pushl	%edi
	.cfi_def_cfa_offset 80
	call	__isoc99_sscanf@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 64
	cmpl	$1, %eax
	jne	.L15
	movl	28(%esp), %eax
	cmpl	$32, %eax
	ja	.L15
	testl	%eax, %eax
	jne	.L24
	movl	$0, 4(%esp)
	xorl	%edx, %edx
	jmp	.L10
.L15:
	movl	$-2, %eax
	jmp	.L1
.L16:
	movl	$-3, %eax
	jmp	.L1
.L24:
	movl	$32, %ecx
	orl	$-1, %edx
	subl	%eax, %ecx
	sall	%cl, %edx
	andl	%edx, 4(%esp)
	jmp	.L10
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
