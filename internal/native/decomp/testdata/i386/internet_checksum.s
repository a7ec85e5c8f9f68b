	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%esi
	.cfi_def_cfa_offset 8
	.cfi_offset 6, -8
	pushl	%ebx
	.cfi_def_cfa_offset 12
	.cfi_offset 3, -12
	movl	24(%esp), %ecx
	movl	16(%esp), %esi
	movl	20(%esp), %eax
	movl	%ecx, %edx
	movzwl	%cx, %ecx
	movl	12(%esp), %ebx
	shrl	$16, %edx
	leal	17(%esi,%edx), %edx
	addl	%ecx, %edx
	movl	%eax, %ecx
	movzwl	%ax, %eax
	shrl	$16, %ecx
	addl	%ecx, %edx
	addl	%eax, %edx
	cmpl	$1, %esi
	jbe	.L7
	leal	-2(%esi), %eax
	shrl	%eax
	leal	2(%ebx,%eax,2), %ecx
	.p2align 4,,10
	.p2align 3
.L3:
	movzwl	(%ebx), %eax
	addl	$2, %ebx
	rolw	$8, %ax
	movzwl	%ax, %eax
	addl	%eax, %edx
	cmpl	%ecx, %ebx
	jne	.L3
	andl	$1, %esi
.L2:
	testl	%esi, %esi
	je	.L4
	movzbl	(%ecx), %eax
	sall	$8, %eax
	addl	%eax, %edx
.L4:
	movl	%edx, %eax
	shrl	$16, %eax
	je	.L5
	movzwl	%dx, %edx
	addl	%eax, %edx
	movzwl	%dx, %eax
	movl	%edx, %esi
	addl	$1, %eax
	shrl	$16, %esi
	cmovne	%eax, %edx
.L5:
	notl	%edx
	popl	%ebx
	.cfi_remember_state
	.cfi_restore 3
	.cfi_def_cfa_offset 8
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 4
	movl	%edx, %eax
	rolw	$8, %ax
	testw	%dx, %dx
	movl	$-1, %edx
	cmove	%edx, %eax
	ret
	.p2align 4,,10
	.p2align 3
.L7:
	.cfi_restore_state
	movl	%ebx, %ecx
	jmp	.L2
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
