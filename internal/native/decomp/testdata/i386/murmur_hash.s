	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	movl	$1540483477, %eax
	pushl	%edi
	.cfi_def_cfa_offset 12
	.cfi_offset 7, -12
	pushl	%esi
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	subl	$20, %esp
	.cfi_def_cfa_offset 40
	movl	44(%esp), %ecx
	movl	40(%esp), %esi
	mull	%ecx
	xorl	48(%esp), %eax
	imull	$-962287725, %ecx, %ebx
	movl	%eax, (%esp)
	addl	%ebx, %edx
	xorl	52(%esp), %edx
	movl	%edx, 4(%esp)
	cmpl	$7, %ecx
	jbe	.L6
	leal	-8(%ecx), %eax
	movl	$1540483477, %edi
	shrl	$3, %eax
	leal	8(%esi,%eax,8), %ebp
	.p2align 4,,10
	.p2align 3
.L3:
	imull	$-962287725, (%esi), %eax
	addl	$8, %esi
	imull	$1540483477, -4(%esi), %ecx
	addl	%eax, %ecx
	movl	%edi, %eax
	mull	-8(%esi)
	addl	%ecx, %edx
	movl	%edx, %ebx
	movl	%ebx, %ecx
	xorl	%ebx, %ebx
	shrl	$15, %ecx
	xorl	%edx, %ebx
	xorl	%eax, %ecx
	movl	%ebx, %edx
	movl	%ecx, 8(%esp)
	imull	$1540483477, %ebx, %ebx
	imull	$-962287725, 8(%esp), %eax
	movl	%edx, 12(%esp)
	addl	%eax, %ebx
	movl	8(%esp), %eax
	mull	%edi
	xorl	(%esp), %eax
	movl	%eax, (%esp)
	movl	(%esp), %eax
	addl	%ebx, %edx
	xorl	4(%esp), %edx
	imull	$1540483477, %edx, %ebx
	imull	$-962287725, (%esp), %edx
	addl	%edx, %ebx
	mull	%edi
	movl	%edx, 4(%esp)
	movl	%eax, (%esp)
	addl	%ebx, 4(%esp)
	cmpl	%ebp, %esi
	jne	.L3
	movl	44(%esp), %ecx
	andl	$7, %ecx
.L2:
	testl	%ecx, %ecx
	je	.L4
	leal	-1(%ecx), %eax
	.p2align 4,,10
	.p2align 3
.L5:
	movzbl	0(%ebp,%eax), %esi
	leal	0(,%eax,8), %ecx
	xorl	%edi, %edi
	xorl	%edx, %edx
	shldl	%esi, %edi
	sall	%cl, %esi
	testb	$32, %cl
	cmovne	%esi, %edi
	cmovne	%edx, %esi
	xorl	%edi, 4(%esp)
	xorl	%esi, (%esp)
	subl	$1, %eax
	jnb	.L5
	movl	(%esp), %edi
	movl	4(%esp), %ebp
	imull	$-962287725, %edi, %eax
	imull	$1540483477, %ebp, %ecx
	addl	%eax, %ecx
	movl	$1540483477, %eax
	mull	%edi
	movl	%edx, 4(%esp)
	addl	%ecx, 4(%esp)
	movl	%eax, (%esp)
.L4:
	movl	4(%esp), %edx
	movl	(%esp), %eax
	xorl	%ebx, %ebx
	addl	$20, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	%edx, %ecx
	xorl	%edx, %ebx
	shrl	$15, %ecx
	imull	$1540483477, %ebx, %esi
	xorl	%eax, %ecx
	imull	$-962287725, %ecx, %eax
	addl	%eax, %esi
	movl	$1540483477, %eax
	mull	%ecx
	movl	%edx, %ebx
	movl	%eax, %ecx
	xorl	%edx, %edx
	addl	%esi, %ebx
	movl	%ebx, %eax
	xorl	%ebx, %edx
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 12
	shrl	$15, %eax
	popl	%edi
	.cfi_restore 7
	.cfi_def_cfa_offset 8
	popl	%ebp
	.cfi_restore 5
	.cfi_def_cfa_offset 4
	xorl	%ecx, %eax
	ret
	.p2align 4,,10
	.p2align 3
.L6:
	.cfi_restore_state
	movl	%esi, %ebp
	jmp	.L2
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
