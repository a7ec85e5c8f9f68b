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
	subl	$28, %esp
	.cfi_def_cfa_offset 48
	movl	60(%esp), %eax
	movl	56(%esp), %ebx
	cmpl	$2, %eax
	jle	.L1
	leal	-1(%eax), %edi
	movl	48(%esp), %esi
	leal	-1(%ebx), %eax
	movl	%eax, 16(%esp)
	movl	52(%esp), %eax
	addl	%ebx, %esi
	movl	%edi, 24(%esp)
	leal	(%eax,%ebx), %edx
	movl	%esi, 12(%esp)
	movl	$1, %esi
	movl	%eax, 4(%esp)
	movl	%esi, %eax
	movl	%edx, %esi
	.p2align 4,,10
	.p2align 3
.L4:
	movl	4(%esp), %edx
	movl	%esi, 4(%esp)
	addl	%ebx, %esi
	movl	%edx, (%esp)
	movl	$1, %edx
	cmpl	$2, %ebx
	jle	.L6
	movl	%eax, 20(%esp)
	movl	%ebx, 56(%esp)
	.p2align 4,,10
	.p2align 3
.L3:
	movl	(%esp), %eax
	movzbl	1(%esi,%edx), %ebp
	movzbl	-1(%esi,%edx), %edi
	movzbl	1(%eax,%edx), %ecx
	movzbl	-1(%eax,%edx), %ebx
	movl	%ebp, 8(%esp)
	movl	4(%esp), %eax
	movzbl	1(%eax,%edx), %eax
	leal	(%ecx,%eax,2), %eax
	addl	%ebp, %eax
	movl	4(%esp), %ebp
	subl	%ebx, %eax
	movzbl	-1(%ebp,%edx), %ebp
	addl	%ebp, %ebp
	subl	%ebp, %eax
	subl	%edi, %eax
	movl	%eax, %ebp
	negl	%ebp
	cmovns	%ebp, %eax
	movzbl	(%esi,%edx), %ebp
	leal	(%edi,%ebp,2), %edi
	movl	8(%esp), %ebp
	addl	%ebp, %edi
	subl	%ebx, %edi
	movl	(%esp), %ebx
	movzbl	(%ebx,%edx), %ebx
	addl	%ebx, %ebx
	subl	%ebx, %edi
	subl	%ecx, %edi
	movl	%edi, %ecx
	negl	%ecx
	cmovs	%edi, %ecx
	addl	%eax, %ecx
	movl	$255, %eax
	cmpl	%eax, %ecx
	cmovg	%eax, %ecx
	movl	12(%esp), %eax
	movb	%cl, (%eax,%edx)
	movl	16(%esp), %eax
	addl	$1, %edx
	cmpl	%eax, %edx
	jne	.L3
	movl	20(%esp), %eax
	movl	56(%esp), %ebx
.L6:
	movl	24(%esp), %edx
	addl	$1, %eax
	addl	%ebx, 12(%esp)
	cmpl	%edx, %eax
	jne	.L4
.L1:
	addl	$28, %esp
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
	.section	.note.GNU-stack,"",@progbits
