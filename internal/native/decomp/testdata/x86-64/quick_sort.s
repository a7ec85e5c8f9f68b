	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r13
	.cfi_def_cfa_offset 16
	.cfi_offset 13, -16
	movl	%esi, %r13d
	pushq	%r12
	.cfi_def_cfa_offset 24
	.cfi_offset 12, -24
	movq	%rdi, %r12
	pushq	%rbp
	.cfi_def_cfa_offset 32
	.cfi_offset 6, -32
	pushq	%rbx
	.cfi_def_cfa_offset 40
	.cfi_offset 3, -40
	subq	$8, %rsp
	.cfi_def_cfa_offset 48
	cmpl	$6, %esi
	jle	.L2
	movq	%rdi, %r9
.L8:
	movl	%r13d, %eax
	leal	-1(%r13), %ecx
	movq	%r9, %rbx
	xorl	%ebp, %ebp
	sarl	%eax
	cltq
	movl	(%r9,%rax,4), %edi
	movslq	%ecx, %rax
	.p2align 4,,10
	.p2align 3
.L3:
	movl	(%rbx), %r8d
	leaq	(%r9,%rax,4), %rsi
	movq	%rbx, %r12
	movl	(%rsi), %edx
	cmpl	%edi, %r8d
	jl	.L4
	cmpl	%edx, %edi
	jge	.L5
	leaq	-4(%r9,%rax,4), %rax
	.p2align 4,,10
	.p2align 3
.L6:
	movq	%rax, %rsi
	movl	(%rax), %edx
	subq	$4, %rax
	subl	$1, %ecx
	cmpl	%edi, %edx
	jg	.L6
.L5:
	cmpl	%ebp, %ecx
	jle	.L7
	movl	%edx, (%rbx)
	subl	$1, %ecx
	movl	%r8d, (%rsi)
	movslq	%ecx, %rax
.L4:
	addq	$1, %rbp
	addq	$4, %rbx
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L7:
	movl	%ebp, %esi
	movq	%r9, %rdi
	subl	%ebp, %r13d
	call	subject.localalias
	cmpl	$6, %r13d
	jle	.L2
	movq	%rbx, %r9
	jmp	.L8
.L2:
	leaq	4(%r12), %rdi
	movl	$1, %r8d
	cmpl	$1, %r13d
	jle	.L1
	.p2align 4,,10
	.p2align 3
.L13:
	movl	(%rdi), %esi
	movq	%rdi, %rax
	jmp	.L10
	.p2align 4,,10
	.p2align 3
.L12:
	movl	%edx, (%rax)
	leaq	-4(%rcx), %rax
	cmpq	%rax, %r12
	je	.L17
.L10:
	movl	-4(%rax), %edx
	movq	%rax, %rcx
	cmpl	%esi, %edx
	jg	.L12
	addl	$1, %r8d
	movl	%esi, (%rcx)
	addq	$4, %rdi
	cmpl	%r13d, %r8d
	jne	.L13
.L1:
	addq	$8, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 40
	popq	%rbx
	.cfi_def_cfa_offset 32
	popq	%rbp
	.cfi_def_cfa_offset 24
	popq	%r12
	.cfi_def_cfa_offset 16
	popq	%r13
	.cfi_def_cfa_offset 8
	ret
.L17:
	.cfi_restore_state
	movq	%r12, %rcx
	addl	$1, %r8d
	addq	$4, %rdi
	movl	%esi, (%rcx)
	cmpl	%r13d, %r8d
	jne	.L13
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.set	subject.localalias,subject
	.section	.note.GNU-stack,"",@progbits
