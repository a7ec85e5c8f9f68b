	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r13
	.cfi_def_cfa_offset 16
	.cfi_offset 13, -16
	pushq	%r12
	.cfi_def_cfa_offset 24
	.cfi_offset 12, -24
	pushq	%rbp
	.cfi_def_cfa_offset 32
	.cfi_offset 6, -32
	movq	%rdi, %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 40
	.cfi_offset 3, -40
	subq	$8, %rsp
	.cfi_def_cfa_offset 48
	movzbl	(%rsi), %eax
	testb	%al, %al
	je	.L6
	movq	%rsi, %r12
	xorl	%r13d, %r13d
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L8:
	movq	%rax, %rbp
.L4:
	addq	$1, %r12
	addw	$1, 208(%rbp)
	movzbl	(%r12), %eax
	testb	%al, %al
	je	.L2
.L5:
	orl	$32, %eax
	movsbl	%al, %eax
	subl	$97, %eax
	cmpl	$25, %eax
	ja	.L7
	movl	%eax, %ebx
	movq	0(%rbp,%rbx,8), %rax
	testq	%rax, %rax
	jne	.L8
	movl	$216, %esi
	movl	$1, %edi
	call	calloc@PLT
	movq	%rax, 0(%rbp,%rbx,8)
	testq	%rax, %rax
	je	.L9
	addl	$1, %r13d
	movq	%rax, %rbp
	jmp	.L4
.L6:
	xorl	%r13d, %r13d
	.p2align 4,,10
	.p2align 3
.L2:
	movb	$1, 210(%rbp)
.L1:
	addq	$8, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 40
	movl	%r13d, %eax
	popq	%rbx
	.cfi_def_cfa_offset 32
	popq	%rbp
	.cfi_def_cfa_offset 24
	popq	%r12
	.cfi_def_cfa_offset 16
	popq	%r13
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L7:
	.cfi_restore_state
	addq	$8, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 40
	movl	$-1, %r13d
	popq	%rbx
	.cfi_def_cfa_offset 32
	movl	%r13d, %eax
	popq	%rbp
	.cfi_def_cfa_offset 24
	popq	%r12
	.cfi_def_cfa_offset 16
	popq	%r13
	.cfi_def_cfa_offset 8
	ret
.L9:
	.cfi_restore_state
	movl	$-2, %r13d
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
