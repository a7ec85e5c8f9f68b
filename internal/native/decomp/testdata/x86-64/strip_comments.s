	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movzbl	(%rdi), %eax
	testb	%al, %al
	je	.L23
	movq	%rdi, %rdx
	movq	%rdi, %rsi
	leaq	.L5(%rip), %r8
	xorl	%ecx, %ecx
.L43:
	movslq	(%r8,%rcx,4), %rcx
	addq	%r8, %rcx
	jmp	*%rcx
	.section	.rodata
	.align 4
	.align 4
.L5:
	.long	.L24-.L5
	.long	.L10-.L5
	.long	.L9-.L5
	.long	.L8-.L5
	.long	.L7-.L5
	.long	.L6-.L5
	.long	.L4-.L5
	.text
	.p2align 4,,10
	.p2align 3
.L14:
	testb	%al, %al
	je	.L15
	.p2align 4,,10
	.p2align 3
.L9:
	cmpb	$10, %al
	jne	.L48
	addq	$1, %rdx
	movb	$10, (%rsi)
	leaq	1(%rsi), %rcx
	movzbl	(%rdx), %eax
	testb	%al, %al
	je	.L46
.L11:
	cmpb	$47, %al
	je	.L16
	movq	%rcx, %rsi
.L12:
	cmpb	$34, %al
	je	.L4
	addq	$1, %rdx
	movb	%al, (%rsi)
	leaq	1(%rsi), %rcx
	movzbl	(%rdx), %eax
	testb	%al, %al
	jne	.L11
.L46:
	movq	%rcx, %rsi
.L15:
	movq	%rsi, %rax
	movb	$0, (%rsi)
	subq	%rdi, %rax
	ret
	.p2align 4,,10
	.p2align 3
.L16:
	addq	$1, %rdx
	movb	$47, (%rcx)
	leaq	1(%rcx), %rsi
	movzbl	(%rdx), %eax
	testb	%al, %al
	je	.L15
.L10:
	cmpb	$47, %al
	je	.L29
	cmpb	$42, %al
	jne	.L12
.L29:
	addq	$1, %rdx
	subq	$1, %rsi
	cmpb	$47, %al
	movzbl	(%rdx), %eax
	je	.L14
.L45:
	testb	%al, %al
	je	.L15
.L8:
	movl	$3, %ecx
	cmpb	$42, %al
	je	.L20
.L17:
	movzbl	1(%rdx), %eax
	addq	$1, %rdx
	testb	%al, %al
	jne	.L43
	jmp	.L15
	.p2align 4,,10
	.p2align 3
.L20:
	movzbl	1(%rdx), %eax
	addq	$1, %rdx
	testb	%al, %al
	je	.L15
.L7:
	cmpb	$47, %al
	jne	.L49
	addq	$1, %rdx
	movb	$32, (%rsi)
	leaq	1(%rsi), %rcx
	movzbl	(%rdx), %eax
	testb	%al, %al
	jne	.L11
	jmp	.L46
	.p2align 4,,10
	.p2align 3
.L21:
	addq	$1, %rdx
	movb	$92, (%rsi)
	leaq	1(%rsi), %rcx
	movzbl	(%rdx), %eax
	movq	%rcx, %rsi
	testb	%al, %al
	je	.L15
	.p2align 4,,10
	.p2align 3
.L4:
	addq	$1, %rdx
	movb	%al, (%rsi)
	leaq	1(%rsi), %rcx
	movzbl	(%rdx), %eax
	movq	%rcx, %rsi
	testb	%al, %al
	je	.L15
.L6:
	cmpb	$92, %al
	je	.L21
	cmpb	$34, %al
	jne	.L4
	addq	$1, %rdx
	movb	$34, (%rsi)
	leaq	1(%rsi), %rcx
	movzbl	(%rdx), %eax
	testb	%al, %al
	jne	.L11
	jmp	.L46
	.p2align 4,,10
	.p2align 3
.L48:
	movl	$2, %ecx
	jmp	.L17
	.p2align 4,,10
	.p2align 3
.L49:
	cmpb	$42, %al
	je	.L20
	addq	$1, %rdx
	movzbl	(%rdx), %eax
	jmp	.L45
	.p2align 4,,10
	.p2align 3
.L23:
	movq	%rdi, %rsi
	xorl	%eax, %eax
	movb	$0, (%rsi)
	ret
.L24:
	movq	%rsi, %rcx
	jmp	.L11
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
