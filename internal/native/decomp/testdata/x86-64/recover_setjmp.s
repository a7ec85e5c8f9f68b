	.text
	.p2align 4
	.type	nested, @function
nested:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	subq	$8, %rsp
	.cfi_def_cfa_offset 32
	movq	(%rdi), %rcx
	cmpb	$40, (%rcx)
	jne	.L5
	movq	%rdi, %rbp
	xorl	%ebx, %ebx
	.p2align 4,,10
	.p2align 3
.L4:
	addq	$1, %rcx
	movq	%rbp, %rdi
	movq	%rcx, 0(%rbp)
	call	nested
	movq	0(%rbp), %rdx
	addl	$1, %eax
	leaq	1(%rdx), %rcx
	movq	%rcx, 0(%rbp)
	cmpb	$41, (%rdx)
	jne	.L9
	cmpl	%eax, %ebx
	cmovl	%eax, %ebx
	cmpb	$40, 1(%rdx)
	je	.L4
	addq	$8, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 24
	movl	%ebx, %eax
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L5:
	.cfi_restore_state
	xorl	%ebx, %ebx
	addq	$8, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 24
	movl	%ebx, %eax
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
.L9:
	.cfi_restore_state
	leaq	8(%rbp), %rdi
	movl	$1, %esi
	call	longjmp@PLT
	.cfi_endproc
	.size	nested, .-nested
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	subq	$216, %rsp
	.cfi_def_cfa_offset 224
	movq	%rdi, %rdx
	movl	$25, %ecx
	xorl	%eax, %eax
	leaq	8(%rsp), %rdi
	movq	%rdx, (%rsp)
	rep stosq
	leaq	8(%rsp), %rdi
	call	_setjmp@PLT
	testl	%eax, %eax
	jne	.L13
	movq	%rsp, %rdi
	call	nested
	movq	(%rsp), %rdx
	cmpb	$0, (%rdx)
	movl	$-2, %edx
	cmovne	%edx, %eax
.L10:
	addq	$216, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L13:
	.cfi_restore_state
	movl	$-1, %eax
	jmp	.L10
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
