	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movq	%rdi, %rdx
	movl	%esi, %ecx
	movl	$1, %eax
	xchgl	(%rdi), %eax
	xorl	%esi, %esi
	testl	%eax, %eax
	je	.L16
	movl	%esi, %eax
	ret
	.p2align 4,,10
	.p2align 3
.L16:
	leaq	4(%rdi), %rax
	movl	$1, %esi
	lock xaddl	%esi, (%rax)
	movl	8(%rdx), %eax
	addl	$1, %esi
	leaq	8(%rdi), %rdi
.L4:
	cmpl	%ecx, %eax
	jnb	.L3
	lock cmpxchgl	%ecx, (%rdi)
	jne	.L4
.L3:
	movl	$1, %eax
	movl	%ecx, %r9d
	sall	%cl, %eax
	andl	$31, %r9d
	movl	%eax, %ecx
	movl	12(%rdx), %eax
.L5:
	movl	%eax, %r8d
	movl	%eax, %edi
	orl	%ecx, %r8d
	lock cmpxchgl	%r8d, 12(%rdx)
	jne	.L5
	btl	%r9d, %edi
	jc	.L17
.L6:
	xorl	%eax, %eax
	xchgl	(%rdx), %eax
	movl	%esi, %eax
	ret
	.p2align 4,,10
	.p2align 3
.L17:
	lock subl	$1, 4(%rdx)
	orl	$256, %esi
	jmp	.L6
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
