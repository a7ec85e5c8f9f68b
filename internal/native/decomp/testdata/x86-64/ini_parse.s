	.text
	.p2align 4
	.type	trim, @function
trim:
	.cfi_startproc
	pushq	%r12
	.cfi_def_cfa_offset 16
	.cfi_offset 12, -16
	pushq	%rbp
	.cfi_def_cfa_offset 24
	.cfi_offset 6, -24
	pushq	%rbx
	.cfi_def_cfa_offset 32
	.cfi_offset 3, -32
	movq	%rdi, %rbx
	call	__ctype_b_loc@PLT
	movq	(%rax), %rbp
	movq	%rax, %r12
	movzbl	(%rbx), %eax
	testb	$32, 1(%rbp,%rax,2)
	je	.L2
	.p2align 4,,10
	.p2align 3
.L3:
	movzbl	1(%rbx), %eax
	addq	$1, %rbx
	testb	$32, 1(%rbp,%rax,2)
	jne	.L3
.L2:
	movq	%rbx, %rdi
	call	strlen@PLT
	addq	%rbx, %rax
	cmpq	%rax, %rbx
	jb	.L4
	jmp	.L8
	.p2align 4,,10
	.p2align 3
.L6:
	subq	$1, %rax
	movb	$0, (%rax)
	cmpq	%rbx, %rax
	je	.L8
	movq	(%r12), %rbp
.L4:
	movzbl	-1(%rax), %edx
	testb	$32, 1(%rbp,%rdx,2)
	jne	.L6
.L8:
	movq	%rbx, %rax
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	trim, .-trim
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	""
	.text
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
	movq	%rdi, %r14
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	movabsq	$-576460786663161858, %r13
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	leaq	.LC0(%rip), %r12
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	xorl	%ebp, %ebp
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	subq	$24, %rsp
	.cfi_def_cfa_offset 80
	movq	%rsi, (%rsp)
	movq	%rdx, 8(%rsp)
	testq	%rdi, %rdi
	je	.L25
	.p2align 4,,10
	.p2align 3
.L16:
	movl	$10, %esi
	movq	%r14, %rdi
	addl	$1, %ebp
	call	strchr@PLT
	movq	%rax, %r15
	testq	%rax, %rax
	je	.L18
	movb	$0, (%rax)
	movq	%r14, %rdi
	leaq	1(%rax), %rbx
	call	trim
	movq	%rax, %r14
	movzbl	(%rax), %eax
	cmpb	$59, %al
	ja	.L19
	btq	%rax, %r13
	jc	.L27
	movq	%rbx, %r14
	jmp	.L16
	.p2align 4,,10
	.p2align 3
.L28:
	xorl	%ebx, %ebx
.L19:
	cmpb	$91, %al
	je	.L43
.L22:
	movl	$61, %esi
	movq	%r14, %rdi
	call	strchr@PLT
	testq	%rax, %rax
	je	.L15
	movb	$0, (%rax)
	leaq	1(%rax), %rdi
	call	trim
	movq	%r14, %rdi
	movq	%rbx, %r14
	movq	%rax, %r15
	call	trim
	movq	8(%rsp), %rdi
	movq	%r15, %rcx
	movq	%r12, %rsi
	movq	%rax, %rdx
	movq	(%rsp), %rax
	call	*%rax
.L24:
	testq	%rbx, %rbx
	jne	.L16
	.p2align 4,,10
	.p2align 3
.L25:
	xorl	%ebp, %ebp
.L15:
	addq	$24, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 56
	movl	%ebp, %eax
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
.L18:
	.cfi_restore_state
	movq	%r14, %rdi
	call	trim
	movq	%rax, %r14
	movzbl	(%rax), %eax
	cmpb	$59, %al
	ja	.L28
	btq	%rax, %r13
	jnc	.L25
.L20:
	movq	%r15, %rbx
	jmp	.L22
	.p2align 4,,10
	.p2align 3
.L43:
	movl	$93, %esi
	movq	%r14, %rdi
	call	strchr@PLT
	testq	%rax, %rax
	je	.L15
	leaq	1(%r14), %r12
	movb	$0, (%rax)
	movq	%rbx, %r14
	jmp	.L24
	.p2align 4,,10
	.p2align 3
.L27:
	movq	%rbx, %r15
	jmp	.L20
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
