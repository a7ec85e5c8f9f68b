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
	xorl	%ebx, %ebx
	subl	$28, %esp
	.cfi_def_cfa_offset 48
	movl	52(%esp), %edi
	movl	48(%esp), %edx
	movl	%eax, 12(%esp)
	movl	$0, 4(%esp)
	testl	%edi, %edi
	je	.L1
	.p2align 4,,10
	.p2align 3
.L2:
	leal	(%edx,%ebx), %esi
	leal	1(%ebx), %eax
	movl	%esi, 8(%esp)
	cmpl	%edi, %eax
	jnb	.L11
	movzbl	(%esi), %esi
	movl	%ebx, %ebp
	movl	$1, %ecx
	movl	%esi, %ebx
	movl	%ebp, %esi
	jmp	.L12
	.p2align 4,,10
	.p2align 3
.L6:
	addl	$1, %eax
	addl	$1, %ecx
	cmpl	%edi, %eax
	jnb	.L4
	cmpl	$128, %ecx
	je	.L5
.L12:
	cmpb	%bl, (%edx,%eax)
	je	.L6
.L4:
	movl	%esi, %ebx
	cmpl	$2, %ecx
	jbe	.L11
.L5:
	movl	$1, %ebx
	movl	4(%esp), %esi
	subl	%ecx, %ebx
	movl	56(%esp), %ecx
	movb	%bl, (%ecx,%esi)
	movl	8(%esp), %ebx
	movzbl	(%ebx), %ecx
	movl	56(%esp), %ebx
	movb	%cl, 1(%ebx,%esi)
	leal	2(%esi), %ebx
	movl	%ebx, 4(%esp)
	movl	%eax, %ebx
.L9:
	cmpl	%edi, %ebx
	jb	.L2
.L1:
	movl	4(%esp), %eax
	addl	$28, %esp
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
	.p2align 4,,10
	.p2align 3
.L11:
	.cfi_restore_state
	movl	%ebx, %esi
	movl	$1, %ebp
	cmpl	%edi, %ebx
	jb	.L7
	jmp	.L28
	.p2align 4,,10
	.p2align 3
.L10:
	cmpl	%edi, %esi
	jnb	.L8
	addl	$1, %ebp
	cmpl	$129, %ebp
	je	.L15
.L7:
	movl	%esi, %eax
	addl	$1, %esi
	leal	2(%eax), %ecx
	cmpl	%edi, %ecx
	jnb	.L10
	movzbl	-1(%edx,%esi), %ecx
	cmpb	(%edx,%esi), %cl
	jne	.L10
	cmpb	1(%edx,%esi), %cl
	jne	.L10
	movl	%eax, %ebp
	movl	%eax, %esi
	subl	%ebx, %ebp
	.p2align 4,,10
	.p2align 3
.L8:
	movl	%edx, 48(%esp)
	movl	%esi, %eax
	movl	4(%esp), %edx
	subl	$4, %esp
	.cfi_def_cfa_offset 52
	subl	%ebx, %eax
	movl	60(%esp), %ebx
	leal	1(%edx), %ecx
	subl	$1, %eax
	movb	%al, (%ebx,%edx)
	movl	%ecx, %eax
	addl	%ebx, %eax
	movl	%ecx, 8(%esp)
	pushl	%ebp
	.cfi_def_cfa_offset 56
	pushl	16(%esp)
	.cfi_def_cfa_offset 60
	pushl	%eax
	.cfi_def_cfa_offset 64
	movl	28(%esp), %ebx
	call	memcpy@PLT
	movl	20(%esp), %ecx
	movl	%esi, %ebx
	leal	(%ecx,%ebp), %eax
	movl	%eax, 20(%esp)
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	movl	48(%esp), %edx
	jmp	.L9
.L15:
	movl	$128, %ebp
	jmp	.L8
.L28:
	xorl	%ebp, %ebp
	jmp	.L8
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
