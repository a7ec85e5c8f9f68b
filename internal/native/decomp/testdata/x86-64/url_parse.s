	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"/"
.LC1:
	.string	"://"
.LC2:
	.string	":/"
.LC3:
	.string	"https"
	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r13
	.cfi_def_cfa_offset 16
	.cfi_offset 13, -16
	pushq	%r12
	.cfi_def_cfa_offset 24
	.cfi_offset 12, -24
	pushq	%rbp
	.cfi_def_cfa_offset 32
	.cfi_offset 6, -32
	movq	%rdi, %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 40
	.cfi_offset 3, -40
	movq	%rsi, %rbx
	leaq	.LC1(%rip), %rsi
	subq	$24, %rsp
	.cfi_def_cfa_offset 64
	call	strstr@PLT
	testq	%rax, %rax
	je	.L13
	movq	%rax, %r12
	movq	%rax, %r13
	subq	%rbp, %r12
	cmpq	$7, %r12
	jg	.L13
	pxor	%xmm0, %xmm0
	movq	$0, 48(%rbx)
	movups	%xmm0, (%rbx)
	movups	%xmm0, 16(%rbx)
	movups	%xmm0, 32(%rbx)
	cmpq	%rax, %rbp
	jnb	.L6
	call	__ctype_tolower_loc@PLT
	movq	(%rax), %rcx
	xorl	%eax, %eax
	.p2align 4,,10
	.p2align 3
.L5:
	movzbl	0(%rbp,%rax), %edx
	movl	(%rcx,%rdx,4), %edx
	movb	%dl, (%rbx,%rax)
	addq	$1, %rax
	cmpq	%r12, %rax
	jne	.L5
.L6:
	addq	$3, %r13
	leaq	.LC2(%rip), %rsi
	movq	%r13, %rdi
	call	strcspn@PLT
	movq	%rax, %rbp
	leaq	-1(%rax), %rax
	cmpq	$30, %rax
	ja	.L21
	movq	%rbp, %rdx
	leaq	8(%rbx), %rdi
	movq	%r13, %rsi
	call	memcpy@PLT
	leaq	.LC3(%rip), %rsi
	movq	%rbx, %rdi
	call	strcmp@PLT
	leaq	0(%r13,%rbp), %rdx
	cmpl	$1, %eax
	sbbl	%eax, %eax
	andw	$363, %ax
	addl	$80, %eax
	movw	%ax, 40(%rbx)
	movzbl	(%rdx), %eax
	cmpb	$58, %al
	je	.L22
.L8:
	testb	%al, %al
	leaq	.LC0(%rip), %rax
	cmove	%rax, %rdx
	xorl	%eax, %eax
	movq	%rdx, 48(%rbx)
.L1:
	addq	$24, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 40
	popq	%rbx
	.cfi_def_cfa_offset 32
	popq	%rbp
	.cfi_def_cfa_offset 24
	popq	%r12
	.cfi_def_cfa_offset 16
	popq	%r13
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L22:
	.cfi_restore_state
	leaq	1(%rdx), %rbp
	leaq	8(%rsp), %rsi
	movl	$10, %edx
	movq	%rbp, %rdi
	call	strtol@PLT
	movq	8(%rsp), %rdx
	cmpq	%rdx, %rbp
	je	.L9
	leaq	-1(%rax), %rcx
	cmpq	$65534, %rcx
	ja	.L9
	movw	%ax, 40(%rbx)
	movzbl	(%rdx), %eax
	jmp	.L8
.L13:
	movl	$-1, %eax
	jmp	.L1
.L21:
	movl	$-2, %eax
	jmp	.L1
.L9:
	movl	$-3, %eax
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
