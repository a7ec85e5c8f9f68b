	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	subq	$8, %rsp
	.cfi_def_cfa_offset 32
	testq	%rdi, %rdi
	je	.L8
	movq	%rdi, %rbx
	cmpl	%esi, (%rdi)
	jg	.L17
	movq	16(%rdi), %rbp
	jl	.L15
	movq	8(%rdi), %rax
	testq	%rax, %rax
	je	.L6
	testq	%rbp, %rbp
	je	.L9
	movq	%rbp, %rax
	.p2align 4,,10
	.p2align 3
.L7:
	movq	%rax, %rdx
	movq	8(%rax), %rax
	testq	%rax, %rax
	jne	.L7
	movl	(%rdx), %esi
	movl	%esi, (%rbx)
.L15:
	movq	%rbp, %rdi
	call	subject.localalias
	movq	%rax, 16(%rbx)
.L5:
	movq	%rbx, %rbp
.L1:
	addq	$8, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 24
	movq	%rbp, %rax
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L17:
	.cfi_restore_state
	movq	8(%rdi), %rdi
	call	subject.localalias
	movq	%rax, 8(%rbx)
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L9:
	movq	%rax, %rbp
.L6:
	movq	%rbx, %rdi
	call	free@PLT
	addq	$8, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 24
	movq	%rbp, %rax
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L8:
	.cfi_restore_state
	xorl	%ebp, %ebp
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.set	subject.localalias,subject
	.section	.note.GNU-stack,"",@progbits
