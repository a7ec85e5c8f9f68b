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
	subl	$352, %esp
	.cfi_def_cfa_offset 372
	movl	372(%esp), %eax
	leal	32(%esp), %ecx
	movl	376(%esp), %edx
	leal	96(%esp), %ebx
	movl	%ecx, 8(%esp)
	movl	(%eax), %eax
	movl	%eax, 12(%esp)
	movl	372(%esp), %eax
	movl	4(%eax), %eax
	movl	%eax, 16(%esp)
	movl	372(%esp), %eax
	movl	8(%eax), %eax
	movl	%eax, 20(%esp)
	movl	372(%esp), %eax
	movl	12(%eax), %eax
	movl	%eax, 24(%esp)
	movl	372(%esp), %eax
	movl	16(%eax), %eax
	movl	%eax, 28(%esp)
	.p2align 4,,10
	.p2align 3
.L2:
	movzbl	(%edx), %eax
	movzbl	1(%edx), %esi
	addl	$4, %ecx
	addl	$4, %edx
	sall	$16, %esi
	sall	$24, %eax
	orl	%esi, %eax
	movzbl	-1(%edx), %esi
	orl	%esi, %eax
	movzbl	-2(%edx), %esi
	sall	$8, %esi
	orl	%esi, %eax
	movl	%eax, -4(%ecx)
	cmpl	%ebx, %ecx
	jne	.L2
	movl	36(%esp), %edi
	movl	84(%esp), %esi
	leal	40(%esp), %edx
	movl	88(%esp), %ebp
	movl	92(%esp), %eax
	movl	%edi, (%esp)
	movl	8(%esp), %edi
	movl	32(%esp), %ebx
	addl	$264, %edi
	movl	%edi, 4(%esp)
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L11:
	movl	%ecx, (%esp)
.L3:
	movl	(%edx), %ecx
	movl	%eax, %edi
	movl	24(%edx), %eax
	addl	$4, %edx
	xorl	%ecx, %eax
	xorl	%esi, %eax
	movl	%ebp, %esi
	movl	%edi, %ebp
	xorl	%ebx, %eax
	movl	(%esp), %ebx
	roll	%eax
	movl	%eax, 52(%edx)
	cmpl	%edx, 4(%esp)
	jne	.L11
	movl	28(%esp), %eax
	movl	24(%esp), %esi
	xorl	%ecx, %ecx
	movl	20(%esp), %edi
	movl	16(%esp), %ebx
	movl	%eax, (%esp)
	movl	12(%esp), %ebp
	jmp	.L9
	.p2align 4,,10
	.p2align 3
.L17:
	movl	%esi, %edx
	xorl	%edi, %edx
	xorl	%ebx, %edx
	leal	1859775393(%edx), %eax
	movl	%eax, 4(%esp)
.L5:
	movl	8(%esp), %edx
	movl	%ebp, %eax
	rorl	$2, %ebx
	roll	$5, %eax
	addl	(%edx,%ecx,4), %eax
	movl	4(%esp), %edx
	addl	$1, %ecx
	addl	%edx, %eax
	movl	(%esp), %edx
	addl	%edx, %eax
.L10:
	movl	%esi, (%esp)
	movl	%edi, %esi
	movl	%ebx, %edi
	movl	%ebp, %ebx
	movl	%eax, %ebp
.L9:
	cmpl	$19, %ecx
	jle	.L16
	cmpl	$39, %ecx
	jle	.L17
	cmpl	$59, %ecx
	jg	.L7
	movl	%esi, %edx
	movl	%esi, %eax
	orl	%edi, %edx
	andl	%edi, %eax
	andl	%ebx, %edx
	orl	%eax, %edx
	leal	-1894007588(%edx), %eax
	movl	%eax, 4(%esp)
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L16:
	movl	%esi, %edx
	xorl	%edi, %edx
	andl	%ebx, %edx
	xorl	%esi, %edx
	leal	1518500249(%edx), %eax
	movl	%eax, 4(%esp)
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L7:
	movl	8(%esp), %eax
	movl	%ebp, %edx
	roll	$5, %edx
	addl	(%eax,%ecx,4), %edx
	movl	%esi, %eax
	addl	$1, %ecx
	xorl	%edi, %eax
	xorl	%ebx, %eax
	rorl	$2, %ebx
	leal	-899497514(%edx,%eax), %eax
	movl	(%esp), %edx
	addl	%edx, %eax
	cmpl	$80, %ecx
	jne	.L10
	movl	12(%esp), %ecx
	addl	%eax, %ecx
	movl	%ecx, %eax
	movl	372(%esp), %ecx
	movl	%eax, (%ecx)
	movl	16(%esp), %eax
	addl	%ebp, %eax
	movl	%eax, 4(%ecx)
	movl	20(%esp), %eax
	addl	%ebx, %eax
	movl	%eax, 8(%ecx)
	movl	24(%esp), %eax
	addl	%edi, %eax
	movl	%eax, 12(%ecx)
	movl	28(%esp), %eax
	addl	%esi, %eax
	movl	%eax, 16(%ecx)
	addl	$352, %esp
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
