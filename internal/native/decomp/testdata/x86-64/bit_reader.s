	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movq	%rdi, %rdx
	movq	%rsi, %r10
	xorl	%r9d, %r9d
	.p2align 4,,10
	.p2align 3
.L2:
	movl	24(%rdx), %esi
	testl	%esi, %esi
	jg	.L4
	movl	%esi, %ecx
	movq	8(%rdx), %r11
	movq	(%rdx), %rax
	negl	%ecx
	andl	$-8, %ecx
	leal	8(%rsi,%rcx), %ecx
	jmp	.L6
	.p2align 4,,10
	.p2align 3
.L23:
	movq	16(%rdx), %r8
	addq	$1, %rax
	addl	$8, %esi
	movq	%rax, (%rdx)
	movzbl	-1(%rax), %edi
	salq	$8, %r8
	movl	%esi, 24(%rdx)
	orq	%r8, %rdi
	movq	%rdi, 16(%rdx)
	cmpl	%ecx, %esi
	je	.L7
.L6:
	cmpq	%rax, %r11
	jne	.L23
.L9:
	xorl	%eax, %eax
	ret
.L4:
	movq	16(%rdx), %rdi
	movl	%esi, %ecx
	.p2align 4,,10
	.p2align 3
.L7:
	subl	$1, %ecx
	shrq	%cl, %rdi
	movl	%ecx, 24(%rdx)
	andl	$1, %edi
	jne	.L24
	addl	$1, %r9d
	cmpl	$25, %r9d
	jne	.L2
	xorl	%eax, %eax
	ret
.L24:
	cmpl	%ecx, %r9d
	jle	.L10
	movq	8(%rdx), %r8
	movq	(%rdx), %rax
	jmp	.L11
	.p2align 4,,10
	.p2align 3
.L25:
	movq	16(%rdx), %rdi
	addq	$1, %rax
	addl	$8, %ecx
	movq	%rax, (%rdx)
	movzbl	-1(%rax), %esi
	salq	$8, %rdi
	movl	%ecx, 24(%rdx)
	orq	%rdi, %rsi
	movq	%rsi, 16(%rdx)
	cmpl	%ecx, %r9d
	jle	.L12
.L11:
	cmpq	%rax, %r8
	jne	.L25
	jmp	.L9
.L10:
	movq	16(%rdx), %rsi
.L12:
	movl	%ecx, %eax
	movl	%r9d, %ecx
	subl	%r9d, %eax
	movl	%eax, 24(%rdx)
	movl	$-1, %edx
	sall	%cl, %edx
	movl	%eax, %ecx
	notl	%edx
	shrq	%cl, %rsi
	movl	%r9d, %ecx
	movl	%edx, %eax
	movl	$1, %edx
	andl	%esi, %eax
	sall	%cl, %edx
	leal	-1(%rax,%rdx), %edx
	testb	$1, %dl
	jne	.L26
	movl	%edx, %eax
	shrl	$31, %eax
	addl	%edx, %eax
	sarl	%eax
	negl	%eax
	movl	%eax, (%r10)
	movl	$1, %eax
	ret
.L26:
	addl	$1, %edx
	movl	%edx, %eax
	sarl	%eax
	movl	%eax, (%r10)
	movl	$1, %eax
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
