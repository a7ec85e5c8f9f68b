	.text
	.p2align 4
	.type	find, @function
find:
	.cfi_startproc
	movzbl	(%rdx), %eax
	pushq	%r14
	.cfi_def_cfa_offset 16
	.cfi_offset 14, -16
	pushq	%r13
	.cfi_def_cfa_offset 24
	.cfi_offset 13, -24
	pushq	%r12
	.cfi_def_cfa_offset 32
	.cfi_offset 12, -32
	movq	%rdi, %r12
	pushq	%rbp
	.cfi_def_cfa_offset 40
	.cfi_offset 6, -40
	movq	%rdx, %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 48
	.cfi_offset 3, -48
	testb	%al, %al
	je	.L7
	movl	$-2128831035, %ebx
	.p2align 4,,10
	.p2align 3
.L3:
	addq	$1, %rdx
	xorl	%eax, %ebx
	movzbl	(%rdx), %eax
	imull	$16777619, %ebx, %ebx
	testb	%al, %al
	jne	.L3
.L2:
	leal	-1(%rsi), %r13d
	jmp	.L14
	.p2align 4,,10
	.p2align 3
.L16:
	movq	%rbp, %rsi
	call	strcmp@PLT
	testl	%eax, %eax
	je	.L1
	addl	$1, %ebx
.L14:
	andl	%r13d, %ebx
	movl	%ebx, %r14d
	salq	$4, %r14
	addq	%r12, %r14
	movq	(%r14), %rdi
	testq	%rdi, %rdi
	jne	.L16
.L1:
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 40
	movq	%r14, %rax
	popq	%rbp
	.cfi_def_cfa_offset 32
	popq	%r12
	.cfi_def_cfa_offset 24
	popq	%r13
	.cfi_def_cfa_offset 16
	popq	%r14
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L7:
	.cfi_restore_state
	movl	$-2128831035, %ebx
	jmp	.L2
	.cfi_endproc
	.size	find, .-find
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	movq	%rdi, %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	subq	$24, %rsp
	.cfi_def_cfa_offset 80
	movl	8(%rdi), %ebx
	movl	12(%rdi), %eax
	movq	%rsi, (%rsp)
	leal	(%rbx,%rbx), %r13d
	sall	$2, %eax
	leal	0(%r13,%rbx), %edx
	cmpl	%edx, %eax
	jb	.L36
	testl	%ebx, %ebx
	jne	.L20
	movl	$16, %esi
	movl	$4, %edi
	call	calloc@PLT
	movq	%rax, %r12
	testq	%rax, %rax
	je	.L23
	movq	0(%rbp), %rax
	movl	$4, %r15d
	movq	%rax, 8(%rsp)
.L26:
	movq	8(%rsp), %rdi
	call	free@PLT
	movq	%r12, 0(%rbp)
	movl	%r15d, 8(%rbp)
.L19:
	movq	(%rsp), %rdx
	movl	%r15d, %esi
	movq	%r12, %rdi
	call	find
	cmpq	$0, (%rax)
	movq	%rax, %rbx
	je	.L37
.L27:
	movl	8(%rbx), %eax
	addl	$1, %eax
	movl	%eax, 8(%rbx)
.L17:
	addq	$24, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 56
	popq	%rbx
	.cfi_def_cfa_offset 48
	popq	%rbp
	.cfi_def_cfa_offset 40
	popq	%r12
	.cfi_def_cfa_offset 32
	popq	%r13
	.cfi_def_cfa_offset 24
	popq	%r14
	.cfi_def_cfa_offset 16
	popq	%r15
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L20:
	.cfi_restore_state
	movl	%r13d, %edi
	movl	$16, %esi
	movl	%r13d, %r15d
	call	calloc@PLT
	movq	%rax, %r12
	testq	%rax, %rax
	je	.L23
	movq	0(%rbp), %rax
	salq	$4, %rbx
	movq	%rax, 8(%rsp)
	movq	%rax, %r14
	addq	%rax, %rbx
	.p2align 4,,10
	.p2align 3
.L25:
	movq	(%r14), %rdx
	testq	%rdx, %rdx
	je	.L24
	movl	%r13d, %esi
	movq	%r12, %rdi
	call	find
	movdqu	(%r14), %xmm0
	movups	%xmm0, (%rax)
.L24:
	addq	$16, %r14
	cmpq	%rbx, %r14
	jne	.L25
	jmp	.L26
	.p2align 4,,10
	.p2align 3
.L36:
	movq	(%rdi), %r12
	movl	%ebx, %r15d
	jmp	.L19
	.p2align 4,,10
	.p2align 3
.L37:
	movq	(%rsp), %rdi
	call	strdup@PLT
	movq	%rax, (%rbx)
	addl	$1, 12(%rbp)
	jmp	.L27
.L23:
	orl	$-1, %eax
	jmp	.L17
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
