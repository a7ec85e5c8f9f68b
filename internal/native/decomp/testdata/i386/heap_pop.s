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
	subl	$36, %esp
	.cfi_def_cfa_offset 56
	movl	60(%esp), %eax
	movl	64(%esp), %edx
	movl	(%eax), %eax
	testl	%eax, %eax
	je	.L1
	movl	56(%esp), %eax
	movl	(%eax), %eax
	movl	%eax, (%edx)
	movl	56(%esp), %eax
	movl	4(%eax), %eax
	movl	%eax, 4(%edx)
	movl	56(%esp), %eax
	movl	8(%eax), %eax
	movl	%eax, 8(%edx)
	movl	56(%esp), %eax
	movl	12(%eax), %eax
	movl	%eax, 12(%edx)
	movl	60(%esp), %eax
	movl	(%eax), %eax
	leal	-1(%eax), %edi
	movl	%eax, 4(%esp)
	movl	60(%esp), %eax
	movl	%edi, %edx
	sall	$4, %edx
	addl	56(%esp), %edx
	movl	%edi, (%eax)
	movl	(%edx), %eax
	movl	12(%edx), %ecx
	movl	%eax, 12(%esp)
	movl	4(%edx), %eax
	movl	%eax, 16(%esp)
	movl	8(%edx), %eax
	cmpl	$1, %edi
	jle	.L6
	xorl	%ebx, %ebx
	movl	%ecx, 24(%esp)
	movl	$1, %esi
	movl	$0, 4(%esp)
	movl	%ebx, %ecx
	movl	%eax, 28(%esp)
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L17:
	movl	0(%ebp), %eax
	leal	(%ebx,%ebx), %ecx
	leal	1(%ecx), %esi
	movl	%eax, (%edx)
	movl	4(%ebp), %eax
	movl	%eax, 4(%edx)
	movl	8(%ebp), %eax
	movl	%eax, 8(%edx)
	movl	12(%ebp), %eax
	movl	%eax, 12(%edx)
	movl	60(%esp), %eax
	movl	(%eax), %edi
	cmpl	%esi, %edi
	jle	.L16
	movl	%ebx, 4(%esp)
.L5:
	movl	%esi, %ebp
	movl	4(%esp), %ebx
	sall	$4, %ebp
	addl	56(%esp), %ebp
	movl	0(%ebp), %eax
	leal	2(%ebx,%ebx), %edx
	movl	%esi, %ebx
	movl	%eax, 8(%esp)
	movl	4(%ebp), %eax
	cmpl	%edi, %edx
	jge	.L4
	addl	$2, %ecx
	movl	8(%esp), %edi
	movl	%ecx, %edx
	movl	%ecx, 20(%esp)
	sall	$4, %edx
	addl	56(%esp), %edx
	movl	4(%edx), %esi
	cmpl	%edi, (%edx)
	movl	%esi, %ecx
	sbbl	%eax, %ecx
	cmovl	(%edx), %edi
	cmovl	20(%esp), %ebx
	cmovl	%esi, %eax
	cmovl	%edx, %ebp
	movl	%edi, 8(%esp)
.L4:
	movl	4(%esp), %edx
	movl	16(%esp), %ecx
	movl	12(%esp), %esi
	sall	$4, %edx
	addl	56(%esp), %edx
	cmpl	%esi, 8(%esp)
	sbbl	%ecx, %eax
	jl	.L17
	movl	24(%esp), %ecx
	movl	28(%esp), %eax
	movl	%edx, %ebx
.L3:
	movl	12(%esp), %edi
	movl	16(%esp), %esi
	movl	%ecx, 12(%ebx)
	movl	%eax, 8(%ebx)
	movl	$1, %eax
	movl	%edi, (%ebx)
	movl	%esi, 4(%ebx)
.L1:
	addl	$36, %esp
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
.L16:
	.cfi_restore_state
	movl	24(%esp), %ecx
	movl	28(%esp), %eax
	movl	%ebp, %ebx
	jmp	.L3
.L6:
	movl	56(%esp), %ebx
	jmp	.L3
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
