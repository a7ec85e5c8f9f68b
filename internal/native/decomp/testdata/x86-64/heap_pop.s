	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movl	(%rsi), %eax
	testl	%eax, %eax
	je	.L14
	movdqu	(%rdi), %xmm2
	movq	%rdi, %r9
	movq	%rsi, %r10
	movups	%xmm2, (%rdx)
	movl	(%rsi), %eax
	leal	-1(%rax), %r8d
	movslq	%r8d, %rax
	movl	%r8d, (%rsi)
	salq	$4, %rax
	addq	%rdi, %rax
	movq	(%rax), %r11
	movq	8(%rax), %xmm0
	cmpl	$1, %r8d
	jle	.L6
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movl	$1, %edi
	xorl	%eax, %eax
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L20:
	cmpq	%rbx, 16(%r9,%rcx)
	jge	.L8
	movslq	%edx, %rsi
	salq	$4, %rax
	salq	$4, %rsi
	addq	%r9, %rax
	addq	%r9, %rsi
	movq	(%rsi), %rbx
	cmpq	%rbx, %r11
	jle	.L3
.L21:
	movdqu	(%rsi), %xmm1
	leal	1(%rdx,%rdx), %edi
	movups	%xmm1, (%rax)
	movl	(%r10), %r8d
	cmpl	%edi, %r8d
	jle	.L19
	movslq	%edx, %rax
.L5:
	movslq	%edi, %rcx
	leal	2(%rax,%rax), %edx
	salq	$4, %rcx
	leaq	(%r9,%rcx), %rsi
	movq	(%rsi), %rbx
	cmpl	%r8d, %edx
	jl	.L20
.L8:
	salq	$4, %rax
	movl	%edi, %edx
	addq	%r9, %rax
	cmpq	%rbx, %r11
	jg	.L21
.L3:
	movq	%r11, (%rax)
	movq	%xmm0, 8(%rax)
	movl	$1, %eax
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L19:
	.cfi_restore_state
	movq	%rsi, %rax
	movq	%r11, (%rax)
	movq	%xmm0, 8(%rax)
	movl	$1, %eax
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L14:
	.cfi_restore 3
	ret
.L6:
	movq	%r11, (%rdi)
	movl	$1, %eax
	movq	%xmm0, 8(%rdi)
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
