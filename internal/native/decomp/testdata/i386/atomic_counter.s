	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	movl	$1, %eax
	pushl	%edi
	.cfi_def_cfa_offset 12
	.cfi_offset 7, -12
	pushl	%esi
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	movl	20(%esp), %edx
	movl	24(%esp), %ecx
	xchgl	(%edx), %eax
	xorl	%ebx, %ebx
	testl	%eax, %eax
	je	.L18
	movl	%ebx, %eax
	popl	%ebx
	.cfi_remember_state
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
.L18:
	.cfi_restore_state
	leal	4(%edx), %eax
	movl	$1, %ebx
	lock xaddl	%ebx, (%eax)
	movl	8(%edx), %eax
	addl	$1, %ebx
	leal	8(%edx), %esi
.L4:
	cmpl	%ecx, %eax
	jnb	.L3
	lock cmpxchgl	%ecx, (%esi)
	jne	.L4
.L3:
	movl	$1, %eax
	movl	%ecx, %edi
	sall	%cl, %eax
	andl	$31, %edi
	movl	%eax, %ecx
	movl	12(%edx), %eax
.L5:
	movl	%eax, %ebp
	movl	%eax, %esi
	orl	%ecx, %ebp
	lock cmpxchgl	%ebp, 12(%edx)
	jne	.L5
	btl	%edi, %esi
	jc	.L19
.L6:
	xorl	%eax, %eax
	xchgl	(%edx), %eax
	movl	%ebx, %eax
	popl	%ebx
	.cfi_remember_state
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
.L19:
	.cfi_restore_state
	lock subl	$1, 4(%edx)
	orb	$1, %bh
	jmp	.L6
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
