	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"%s/%s"
.LC1:
	.string	"/"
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
	pushq	%r15
	pushq	%r14
	.cfi_offset 15, -24
	.cfi_offset 14, -32
	movq	%rdi, %r14
	pushq	%r13
	.cfi_offset 13, -40
	movq	%rsi, %r13
	pushq	%r12
	.cfi_offset 12, -48
	movq	%rdx, %r12
	pushq	%rbx
	subq	$8, %rsp
	.cfi_offset 3, -56
	call	strlen@PLT
	movq	%r13, %rdi
	movq	%rax, %rbx
	call	strlen@PLT
	movq	%r14, %rcx
	movq	%r13, %r8
	leaq	.LC1(%rip), %r14
	addq	%rbx, %rax
	leaq	25(%rax), %rdx
	leaq	2(%rax), %rsi
	andq	$-16, %rdx
	leaq	39(,%rax,8), %rax
	subq	%rdx, %rsp
	andq	$-16, %rax
	leaq	.LC0(%rip), %rdx
	leaq	15(%rsp), %r15
	subq	%rax, %rsp
	xorl	%eax, %eax
	andq	$-16, %r15
	leaq	15(%rsp), %rbx
	movq	%r15, %rdi
	andq	$-16, %rbx
	call	snprintf@PLT
	movq	%r14, %rsi
	movq	%r15, %rdi
	call	strtok@PLT
	testq	%rax, %rax
	je	.L2
	xorl	%r13d, %r13d
	jmp	.L7
	.p2align 4,,10
	.p2align 3
.L23:
	cmpb	$46, 1(%rax)
	jne	.L4
	cmpb	$0, 2(%rax)
	jne	.L4
	xorl	%eax, %eax
	testl	%r13d, %r13d
	setg	%al
	subl	%eax, %r13d
.L5:
	xorl	%edi, %edi
	movq	%r14, %rsi
	call	strtok@PLT
	testq	%rax, %rax
	je	.L22
.L7:
	cmpb	$46, (%rax)
	je	.L23
.L4:
	cmpb	$46, (%rax)
	jne	.L13
	cmpb	$0, 1(%rax)
	je	.L5
	.p2align 4,,10
	.p2align 3
.L13:
	movslq	%r13d, %rdx
	xorl	%edi, %edi
	movq	%r14, %rsi
	addl	$1, %r13d
	movq	%rax, (%rbx,%rdx,8)
	call	strtok@PLT
	testq	%rax, %rax
	jne	.L7
.L22:
	testl	%r13d, %r13d
	je	.L24
	movb	$0, (%r12)
	jle	.L1
	movslq	%r13d, %rax
	leaq	(%rbx,%rax,8), %r14
	.p2align 4,,10
	.p2align 3
.L12:
	movq	%r12, %rdi
	movq	(%rbx), %r15
	addq	$8, %rbx
	call	strlen@PLT
	movb	$47, (%r12,%rax)
	leaq	1(%r12,%rax), %rdi
	movq	%r15, %rsi
	call	strcpy@PLT
	cmpq	%r14, %rbx
	jne	.L12
.L1:
	leaq	-40(%rbp), %rsp
	movl	%r13d, %eax
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	.cfi_remember_state
	.cfi_def_cfa 7, 8
	ret
	.p2align 4,,10
	.p2align 3
.L24:
	.cfi_restore_state
	movl	$47, %eax
	movw	%ax, (%r12)
	jmp	.L1
	.p2align 4,,10
	.p2align 3
.L2:
	movl	$47, %edx
	xorl	%r13d, %r13d
	movw	%dx, (%r12)
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
