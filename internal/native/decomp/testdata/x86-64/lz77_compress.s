	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	testl	%esi, %esi
	jle	.L10
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	movq	%rdi, %r11
	xorl	%r10d, %r10d
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	movq	%rdx, %r13
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	movl	%esi, %r12d
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	movl	$1, %ebp
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	leal	-1(%rsi), %ebx
	.p2align 4,,10
	.p2align 3
.L9:
	movl	$32, %r9d
	cmpl	%r9d, %r10d
	cmovge	%r10d, %r9d
	subl	$32, %r9d
	cmpl	%r10d, %r9d
	jge	.L11
	movl	%ebx, %r8d
	movslq	%r9d, %rsi
	xorl	%r15d, %r15d
	xorl	%r14d, %r14d
	subl	%r10d, %r8d
	movslq	%r10d, %rdi
	.p2align 4,,10
	.p2align 3
.L4:
	cmpl	%ebx, %r10d
	jge	.L7
	leaq	(%r11,%rsi), %rdx
	xorl	%eax, %eax
	jmp	.L8
	.p2align 4,,10
	.p2align 3
.L23:
	addq	$1, %rdx
	cmpl	%eax, %r8d
	je	.L5
.L8:
	movq	%rdx, %rcx
	subq	%rsi, %rcx
	movzbl	(%rcx,%rdi), %ecx
	cmpb	%cl, (%rdx)
	jne	.L5
	addl	$1, %eax
	cmpl	$15, %eax
	jne	.L23
.L5:
	cmpl	%r14d, %eax
	jle	.L7
	movl	%r10d, %r15d
	movl	%eax, %r14d
	subl	%r9d, %r15d
.L7:
	addl	$1, %r9d
	addq	$1, %rsi
	cmpl	%r10d, %r9d
	jne	.L4
	movl	%r14d, %edx
	leal	(%r14,%r10), %eax
	addl	$1, %r14d
.L3:
	cltq
	movw	%r15w, -4(%r13,%rbp,4)
	addl	%r14d, %r10d
	movb	%dl, -2(%r13,%rbp,4)
	movzbl	(%r11,%rax), %eax
	movb	%al, -1(%r13,%rbp,4)
	leaq	1(%rbp), %rax
	cmpl	%r10d, %r12d
	jle	.L24
	movq	%rax, %rbp
	jmp	.L9
.L11:
	movl	%r10d, %eax
	movl	$1, %r14d
	xorl	%edx, %edx
	xorl	%r15d, %r15d
	jmp	.L3
.L24:
	popq	%rbx
	.cfi_def_cfa_offset 48
	movl	%ebp, %eax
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
.L10:
	.cfi_restore 3
	.cfi_restore 6
	.cfi_restore 12
	.cfi_restore 13
	.cfi_restore 14
	.cfi_restore 15
	xorl	%eax, %eax
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
