	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	movq	%rsp, %rbp
	.cfi_def_cfa_register 6
	pushq	%r12
	.cfi_offset 12, -24
	movq	%rsi, %r12
	pushq	%rbx
	.cfi_offset 3, -32
	movq	%rdi, %rbx
	movq	%rsi, %rdi
	call	strlen@PLT
	leaq	19(,%rax,4), %rdx
	andq	$-16, %rdx
	subq	%rdx, %rsp
	xorl	%edx, %edx
	leaq	3(%rsp), %r8
	movq	%r8, %rcx
	andq	$-4, %r8
	shrq	$2, %rcx
	.p2align 4,,10
	.p2align 3
.L2:
	movq	%rdx, %r9
	movl	%edx, (%r8,%rdx,4)
	leaq	1(%rdx), %rdx
	cmpq	%r9, %rax
	jne	.L2
	movzbl	(%rbx), %r10d
	testb	%r10b, %r10b
	je	.L7
	movl	0(,%rcx,4), %r11d
	.p2align 4,,10
	.p2align 3
.L6:
	movl	%r11d, %edi
	addl	$1, %r11d
	movl	%r11d, (%r8)
	testq	%r9, %r9
	je	.L4
	movl	%r11d, %edx
	movl	$1, %eax
	.p2align 4,,10
	.p2align 3
.L5:
	xorl	%esi, %esi
	cmpb	%r10b, -1(%r12,%rax)
	setne	%sil
	addl	%edi, %esi
	movl	(%r8,%rax,4), %edi
	leal	1(%rdi), %ecx
	cmpl	%esi, %ecx
	cmovg	%esi, %ecx
	addl	$1, %edx
	cmpl	%edx, %ecx
	cmovle	%ecx, %edx
	movq	%rax, %rcx
	movl	%edx, (%r8,%rax,4)
	addq	$1, %rax
	cmpq	%rcx, %r9
	jne	.L5
.L4:
	movzbl	1(%rbx), %r10d
	addq	$1, %rbx
	testb	%r10b, %r10b
	jne	.L6
.L7:
	movl	(%r8,%r9,4), %eax
	leaq	-16(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%rbp
	.cfi_def_cfa 7, 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
