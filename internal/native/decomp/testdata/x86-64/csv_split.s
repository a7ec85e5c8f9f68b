	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movq	%rdi, %rcx
	xorl	%r9d, %r9d
.L2:
	cmpl	%edx, %r9d
	jge	.L1
	movzbl	(%rdi), %eax
	addl	$1, %r9d
	movq	%rcx, (%rsi)
	cmpb	$34, %al
	je	.L3
	movzbl	(%rdi), %eax
	testb	%al, %al
	je	.L13
	xorl	%r8d, %r8d
	jmp	.L12
	.p2align 4,,10
	.p2align 3
.L24:
	cmpb	$34, %al
	je	.L8
.L21:
	movzbl	(%rdi), %eax
.L9:
	movb	%al, (%rcx)
	movzbl	1(%rdi), %eax
	addq	$1, %rcx
	addq	$1, %rdi
	testb	%al, %al
	je	.L23
.L12:
	testb	%r8b, %r8b
	jne	.L24
	cmpb	$44, %al
	jne	.L21
	movb	$0, (%rcx)
	addq	$1, %rdi
	addq	$8, %rsi
	addq	$1, %rcx
	jmp	.L2
	.p2align 4,,10
	.p2align 3
.L8:
	movzbl	1(%rdi), %eax
	cmpb	$34, %al
	jne	.L16
	addq	$1, %rdi
	jmp	.L9
	.p2align 4,,10
	.p2align 3
.L16:
	xorl	%r8d, %r8d
	addq	$1, %rdi
	testb	%al, %al
	jne	.L12
	.p2align 4,,10
	.p2align 3
.L23:
	testb	%r8b, %r8b
	jne	.L6
.L13:
	movb	$0, (%rcx)
.L1:
	movl	%r9d, %eax
	ret
	.p2align 4,,10
	.p2align 3
.L3:
	movzbl	1(%rdi), %eax
	leaq	1(%rdi), %r8
	testb	%al, %al
	je	.L6
	movq	%r8, %rdi
	movl	$1, %r8d
	jmp	.L12
.L6:
	movl	$-1, %r9d
	movl	%r9d, %eax
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
