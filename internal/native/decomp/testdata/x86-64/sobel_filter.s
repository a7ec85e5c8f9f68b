	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	cmpl	$2, %ecx
	jle	.L12
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	movslq	%edx, %r10
	movl	%edx, %r8d
	movq	%rsi, %r11
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	leal	-1(%rcx), %r14d
	movl	%edx, %r9d
	leaq	(%rsi,%r10), %rcx
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	movq	%rdi, %r13
	movl	$1, %edi
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	leal	-2(%rdx), %ebp
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	movl	%r14d, -12(%rsp)
	movq	%r10, -8(%rsp)
	.p2align 4,,10
	.p2align 3
.L4:
	movq	-8(%rsp), %rax
	movslq	%r9d, %r14
	movq	%r11, %rsi
	xorl	%edx, %edx
	movq	%rcx, %r11
	addq	%r13, %r14
	addq	%rax, %rcx
	cmpl	$2, %r8d
	jle	.L7
	movl	%edi, -16(%rsp)
	.p2align 4,,10
	.p2align 3
.L6:
	movzbl	2(%rsi,%rdx), %edi
	movzbl	2(%r11,%rdx), %eax
	movzbl	2(%rcx,%rdx), %ebx
	movzbl	(%rsi,%rdx), %r10d
	movzbl	(%r11,%rdx), %r15d
	leal	(%rdi,%rax,2), %eax
	movzbl	(%rcx,%rdx), %r12d
	addl	%ebx, %eax
	subl	%r10d, %eax
	addl	%r15d, %r15d
	subl	%r15d, %eax
	subl	%r12d, %eax
	movl	%eax, %r15d
	negl	%r15d
	cmovns	%r15d, %eax
	movzbl	1(%rcx,%rdx), %r15d
	leal	(%r12,%r15,2), %r12d
	addl	%ebx, %r12d
	subl	%r10d, %r12d
	movzbl	1(%rsi,%rdx), %r10d
	addl	%r10d, %r10d
	subl	%r10d, %r12d
	subl	%edi, %r12d
	movl	%r12d, %edi
	negl	%edi
	cmovns	%edi, %r12d
	movl	$255, %edi
	addl	%r12d, %eax
	cmpl	%edi, %eax
	cmovg	%edi, %eax
	movb	%al, 1(%r14,%rdx)
	addq	$1, %rdx
	cmpq	%rdx, %rbp
	jne	.L6
	movl	-16(%rsp), %edi
.L7:
	movl	-12(%rsp), %eax
	addl	$1, %edi
	addl	%r8d, %r9d
	cmpl	%eax, %edi
	jne	.L4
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
.L12:
	.cfi_restore 3
	.cfi_restore 6
	.cfi_restore 12
	.cfi_restore 13
	.cfi_restore 14
	.cfi_restore 15
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
