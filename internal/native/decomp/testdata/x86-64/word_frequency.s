	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	""
.LC1:
	.string	" ,."
.LC2:
	.string	"%s"
	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	movl	$127, %edx
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	xorl	%r12d, %r12d
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	xorl	%ebp, %ebp
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	subq	$664, %rsp
	.cfi_def_cfa_offset 720
	leaq	16(%rsp), %rcx
	movq	%rsi, 8(%rsp)
	movq	%rdi, %rsi
	movq	%rcx, %rdi
	call	strncpy@PLT
	leaq	.LC1(%rip), %rsi
	movb	$0, 143(%rsp)
	movq	%rax, %rdi
	call	strtok@PLT
	movq	%rax, %rbx
	testq	%rax, %rax
	je	.L3
	.p2align 4,,10
	.p2align 3
.L2:
	testl	%ebp, %ebp
	jle	.L15
	leaq	144(%rsp), %r13
	xorl	%r15d, %r15d
	movq	%r13, %r14
	jmp	.L10
	.p2align 4,,10
	.p2align 3
.L5:
	addl	$1, %r15d
	addq	$16, %r14
	cmpl	%ebp, %r15d
	je	.L4
.L10:
	movq	%rbx, %rsi
	movq	%r14, %rdi
	call	strcmp@PLT
	testl	%eax, %eax
	jne	.L5
.L9:
	cmpl	%r15d, %ebp
	je	.L29
.L6:
	movslq	%r15d, %rdx
	leaq	.LC1(%rip), %rsi
	salq	$4, %rdx
	movl	156(%rsp,%rdx), %eax
	addl	$1, %eax
	movl	%eax, 156(%rsp,%rdx)
	movslq	%r12d, %rdx
	salq	$4, %rdx
	cmpl	156(%rsp,%rdx), %eax
	cmovg	%r15d, %r12d
	xorl	%edi, %edi
	call	strtok@PLT
	movq	%rax, %rbx
	testq	%rax, %rax
	je	.L8
	cmpl	$31, %ebp
	jle	.L2
.L8:
	testl	%ebp, %ebp
	je	.L3
	movslq	%r12d, %r12
	salq	$4, %r12
	leaq	144(%rsp,%r12), %rsi
.L11:
	movq	8(%rsp), %rdi
	call	strcpy@PLT
	addq	$664, %rsp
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
.L29:
	.cfi_restore_state
	leaq	144(%rsp), %r13
	.p2align 4,,10
	.p2align 3
.L4:
	movslq	%ebp, %r9
	movq	%rbx, %rcx
	leaq	.LC2(%rip), %rdx
	xorl	%eax, %eax
	salq	$4, %r9
	movl	$12, %esi
	addl	$1, %ebp
	movq	%r9, %r14
	leaq	0(%r13,%r9), %rdi
	call	snprintf@PLT
	movl	$0, 156(%rsp,%r14)
	jmp	.L6
.L3:
	leaq	.LC0(%rip), %rsi
	jmp	.L11
.L15:
	xorl	%r15d, %r15d
	jmp	.L9
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
