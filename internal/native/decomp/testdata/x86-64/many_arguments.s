	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	movl	%ecx, %eax
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	movl	%ecx, %r14d
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	negl	%r14d
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	movl	%edx, %ebp
	xorl	%edx, %edx
	testl	%ecx, %ecx
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	cmovns	%edx, %r14d
	movsbl	64(%rsp), %ecx
	movq	%rdi, %rbx
	movl	56(%rsp), %r11d
	movq	80(%rsp), %rdi
	movzbl	72(%rsp), %r12d
	movq	%r8, -16(%rsp)
	movl	%r9d, -28(%rsp)
	cmpl	%ecx, %r14d
	jge	.L9
	movl	%esi, %r10d
	movl	%ebp, %esi
	movl	%ecx, -20(%rsp)
	movswl	%r11w, %r11d
	negl	%esi
	testl	%ebp, %ebp
	cmovs	%esi, %edx
	imull	%r14d, %r9d
	addl	%r14d, %eax
	imull	%r10d, %eax
	movl	%edx, -24(%rsp)
	leal	(%rdx,%rbp), %esi
	movl	%esi, -8(%rsp)
	xorl	%esi, %esi
	leal	(%rax,%rbp), %r8d
	leal	1(%rdx), %eax
	subl	$1, %ebp
	movl	%eax, -4(%rsp)
	.p2align 4,,10
	.p2align 3
.L7:
	cmpl	%r11d, -24(%rsp)
	jge	.L4
	movl	-8(%rsp), %eax
	cmpl	%eax, %r10d
	jle	.L4
	movq	-16(%rsp), %rcx
	movslq	%r9d, %r13
	movl	%r14d, -32(%rsp)
	leal	-1(%r8), %r15d
	movslq	-4(%rsp), %rax
	addq	%rcx, %r13
	jmp	.L6
	.p2align 4,,10
	.p2align 3
.L15:
	addq	$1, %rax
	leal	0(%rbp,%rax), %edx
	cmpl	%edx, %r10d
	jle	.L12
.L6:
	movzbl	-1(%r13,%rax), %edx
	cmpb	%r12b, %dl
	je	.L5
	movzbl	%dl, %r14d
	pxor	%xmm1, %xmm1
	leal	(%r15,%rax), %ecx
	addl	$1, %esi
	cvtsi2ssl	%r14d, %xmm1
	movslq	%ecx, %rcx
	mulss	%xmm0, %xmm1
	cvttss2sil	%xmm1, %r14d
	movb	%r14b, (%rbx,%rcx)
	addq	%rdx, (%rdi)
.L5:
	cmpl	%eax, %r11d
	jg	.L15
.L12:
	movl	-32(%rsp), %r14d
.L4:
	movl	-28(%rsp), %eax
	addl	$1, %r14d
	addl	%r10d, %r8d
	addl	%eax, %r9d
	movl	-20(%rsp), %eax
	cmpl	%eax, %r14d
	jne	.L7
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 48
	movl	%esi, %eax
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
.L9:
	.cfi_restore_state
	xorl	%esi, %esi
	popq	%rbx
	.cfi_def_cfa_offset 48
	popq	%rbp
	.cfi_def_cfa_offset 40
	movl	%esi, %eax
	popq	%r12
	.cfi_def_cfa_offset 32
	popq	%r13
	.cfi_def_cfa_offset 24
	popq	%r14
	.cfi_def_cfa_offset 16
	popq	%r15
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
