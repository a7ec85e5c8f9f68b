	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movzbl	(%rsi), %edx
	movq	%rdi, %r9
	testb	%dl, %dl
	je	.L18
	movq	%rdi, %rax
	leaq	.L8(%rip), %rdi
	jmp	.L17
	.p2align 4,,10
	.p2align 3
.L26:
	addq	$1, %rsi
.L4:
	movb	%dl, (%rax)
	addq	$1, %rax
.L5:
	movzbl	(%rsi), %edx
	testb	%dl, %dl
	je	.L25
.L17:
	cmpb	$92, %dl
	jne	.L26
	movzbl	1(%rsi), %edx
	leaq	2(%rsi), %r8
	cmpb	$10, %dl
	je	.L19
	leal	-34(%rdx), %ecx
	cmpb	$82, %cl
	ja	.L21
	movzbl	%cl, %ecx
	movslq	(%rdi,%rcx,4), %rcx
	addq	%rdi, %rcx
	jmp	*%rcx
	.section	.rodata
	.align 4
	.align 4
.L8:
	.long	.L22-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L22-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L14-.L8
	.long	.L14-.L8
	.long	.L14-.L8
	.long	.L14-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L22-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L13-.L8
	.long	.L12-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L11-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L10-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L21-.L8
	.long	.L9-.L8
	.long	.L21-.L8
	.long	.L7-.L8
	.text
	.p2align 4,,10
	.p2align 3
.L21:
	movl	$-1, %eax
	ret
	.p2align 4,,10
	.p2align 3
.L25:
	subl	%r9d, %eax
	ret
	.p2align 4,,10
	.p2align 3
.L14:
	movzbl	2(%rsi), %ecx
	subl	$48, %edx
	subl	$48, %ecx
	cmpb	$7, %cl
	ja	.L22
	leal	(%rcx,%rdx,8), %edx
	movzbl	3(%rsi), %ecx
	subl	$48, %ecx
	cmpb	$7, %cl
	ja	.L27
	addq	$4, %rsi
	leal	(%rcx,%rdx,8), %edx
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L22:
	movq	%r8, %rsi
	jmp	.L4
.L7:
	movq	%r8, %rsi
	movl	$9, %edx
	jmp	.L4
.L9:
	movq	%r8, %rsi
	movl	$13, %edx
	jmp	.L4
.L10:
	movq	%r8, %rsi
	movl	$10, %edx
	jmp	.L4
.L11:
	movq	%r8, %rsi
	movl	$12, %edx
	jmp	.L4
.L12:
	movq	%r8, %rsi
	movl	$8, %edx
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L19:
	movq	%r8, %rsi
	jmp	.L5
.L18:
	xorl	%eax, %eax
	ret
.L13:
	movq	%r8, %rsi
	movl	$7, %edx
	jmp	.L4
.L27:
	addq	$3, %rsi
	jmp	.L4
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
