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
	subl	$268, %esp
	.cfi_def_cfa_offset 288
	movl	296(%esp), %eax
	testl	%eax, %eax
	jle	.L2
	xorl	%esi, %esi
	leal	12(%esp), %ebx
	.p2align 4,,10
	.p2align 3
.L3:
	movl	%esi, (%ebx,%esi,4)
	addl	$1, %esi
	cmpl	%esi, %eax
	jne	.L3
	leal	0(,%esi,4), %eax
	leal	140(%esp), %edx
	movl	$0, 136(%esp,%eax)
	leal	-1(%eax), %ecx
	movl	%edx, %edi
	xorl	%eax, %eax
	shrl	$2, %ecx
	rep stosl
	movl	292(%esp), %eax
	testl	%eax, %eax
	jle	.L15
	cmpl	$1, %esi
	jle	.L15
	movl	$1, (%esp)
	movl	288(%esp), %edi
	xorl	%ebp, %ebp
	movl	$0, 8(%esp)
	movl	%esi, 4(%esp)
	.p2align 4,,10
	.p2align 3
.L12:
	movzbl	(%edi,%ebp,4), %eax
	leal	(%ebx,%eax,4), %ecx
	movl	(%ecx), %edx
	cmpl	%edx, %eax
	je	.L5
	.p2align 4,,10
	.p2align 3
.L6:
	movl	12(%esp,%edx,4), %eax
	movl	%eax, (%ecx)
	leal	(%ebx,%eax,4), %ecx
	movl	(%ecx), %edx
	cmpl	%eax, %edx
	jne	.L6
.L5:
	movzbl	1(%edi,%ebp,4), %edx
	leal	(%ebx,%edx,4), %esi
	movl	(%esi), %ecx
	cmpl	%ecx, %edx
	je	.L7
	.p2align 4,,10
	.p2align 3
.L8:
	movl	12(%esp,%ecx,4), %edx
	movl	%edx, (%esi)
	leal	(%ebx,%edx,4), %esi
	movl	(%esi), %ecx
	cmpl	%edx, %ecx
	jne	.L8
.L7:
	cmpl	%eax, %edx
	je	.L9
	movl	140(%esp,%eax,4), %ecx
	cmpl	140(%esp,%edx,4), %ecx
	jl	.L10
	movl	%eax, 12(%esp,%edx,4)
	jne	.L11
	addl	$1, %ecx
	movl	%ecx, 140(%esp,%eax,4)
.L11:
	movswl	2(%edi,%ebp,4), %eax
	addl	$1, (%esp)
	addl	%eax, 8(%esp)
.L9:
	movl	4(%esp), %esi
	addl	$1, %ebp
	cmpl	%ebp, 292(%esp)
	jle	.L4
	cmpl	%esi, (%esp)
	jl	.L12
.L4:
	cmpl	%esi, (%esp)
	jne	.L2
	movl	8(%esp), %eax
	addl	$268, %esp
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
.L10:
	.cfi_restore_state
	movl	%edx, 12(%esp,%eax,4)
	jmp	.L11
.L2:
	movl	$-1, 8(%esp)
	movl	8(%esp), %eax
	addl	$268, %esp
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
.L15:
	.cfi_restore_state
	movl	$1, (%esp)
	movl	$0, 8(%esp)
	jmp	.L4
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
