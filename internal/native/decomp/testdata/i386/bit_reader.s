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
	movl	48(%esp), %ebx
	movl	$0, 20(%esp)
	movl	%ebx, %edx
	movl	16(%edx), %ebp
	testl	%ebp, %ebp
	jg	.L4
	.p2align 4,,10
	.p2align 3
.L28:
	movl	%ebp, %ecx
	movl	4(%edx), %eax
	negl	%ecx
	andl	$-8, %ecx
	movl	%eax, (%esp)
	movl	(%edx), %eax
	leal	8(%ebp,%ecx), %ebx
	movl	%ebx, 16(%esp)
	jmp	.L6
	.p2align 4,,10
	.p2align 3
.L26:
	movl	8(%edx), %esi
	movl	12(%edx), %edi
	addl	$1, %eax
	xorl	%ebx, %ebx
	movl	%eax, (%edx)
	movzbl	-1(%eax), %ecx
	addl	$8, %ebp
	shldl	$8, %esi, %edi
	sall	$8, %esi
	movl	%ebp, 16(%edx)
	orl	%edi, %ebx
	orl	%esi, %ecx
	movl	%ebx, 12(%esp)
	movl	%ebx, %edi
	movl	%ebx, 12(%edx)
	movl	16(%esp), %ebx
	movl	%ecx, 8(%esp)
	movl	%ecx, 8(%edx)
	cmpl	%ebx, %ebp
	je	.L25
.L6:
	cmpl	%eax, (%esp)
	jne	.L26
.L9:
	addl	$28, %esp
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
	.p2align 4,,10
	.p2align 3
.L25:
	.cfi_restore_state
	movl	%ecx, (%esp)
	movl	%edi, %ebx
	movl	%edi, 4(%esp)
.L7:
	movl	16(%esp), %eax
	movl	%ebx, %esi
	movl	%ecx, %ebx
	subl	$1, %eax
	movl	%eax, %ecx
	movl	%eax, 16(%edx)
	shrdl	%esi, %ebx
	shrl	%cl, %esi
	testb	$32, %al
	cmovne	%esi, %ebx
	movl	%ebx, %ecx
	andl	$1, %ecx
	jne	.L27
	addl	$1, 20(%esp)
	movl	20(%esp), %eax
	cmpl	$25, %eax
	je	.L9
	movl	16(%edx), %ebp
	testl	%ebp, %ebp
	jle	.L28
.L4:
	movl	8(%edx), %esi
	movl	12(%edx), %edi
	movl	%ebp, 16(%esp)
	movl	%esi, (%esp)
	movl	%esi, %ecx
	movl	%edi, %ebx
	movl	%edi, 4(%esp)
	jmp	.L7
.L27:
	movl	%eax, %ecx
	movl	%edx, %ebx
	movl	(%esp), %eax
	movl	4(%esp), %edx
	movl	%ecx, %edi
	cmpl	%ecx, 20(%esp)
	jle	.L12
	movl	4(%ebx), %ebp
	movl	(%ebx), %esi
	movl	%ebx, %edi
	movl	%edx, %ebx
	movl	%ebp, 16(%esp)
	movl	%ecx, %ebp
	movl	%eax, %ecx
	jmp	.L11
	.p2align 4,,10
	.p2align 3
.L30:
	addl	$1, %esi
	shldl	$8, %ecx, %ebx
	xorl	%edx, %edx
	addl	$8, %ebp
	movl	%esi, (%edi)
	movzbl	-1(%esi), %eax
	sall	$8, %ecx
	orl	%ebx, %edx
	movl	%edx, 12(%edi)
	movl	%edx, %ebx
	orl	%ecx, %eax
	movl	%ebp, 16(%edi)
	movl	%eax, 8(%edi)
	movl	%eax, %ecx
	cmpl	%ebp, 20(%esp)
	jle	.L29
.L11:
	cmpl	%esi, 16(%esp)
	jne	.L30
	jmp	.L9
.L29:
	movl	%edi, %ebx
	movl	%ebp, %edi
.L12:
	movl	20(%esp), %esi
	subl	%esi, %edi
	movl	%esi, %ecx
	movl	%edi, 16(%ebx)
	movl	$-1, %ebx
	sall	%cl, %ebx
	movl	%edi, %ecx
	shrdl	%edx, %eax
	shrl	%cl, %edx
	testb	$32, %cl
	notl	%ebx
	cmovne	%edx, %eax
	movl	%esi, %ecx
	andl	%eax, %ebx
	movl	$1, %eax
	sall	%cl, %eax
	leal	-1(%ebx,%eax), %edx
	testb	$1, %dl
	jne	.L31
	movl	%edx, %eax
	shrl	$31, %eax
	addl	%edx, %eax
	sarl	%eax
	negl	%eax
.L14:
	movl	52(%esp), %edx
	movl	%eax, (%edx)
	addl	$28, %esp
	.cfi_remember_state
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
.L31:
	.cfi_restore_state
	addl	$1, %edx
	movl	%edx, %eax
	sarl	%eax
	jmp	.L14
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
