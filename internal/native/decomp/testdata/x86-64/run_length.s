	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	xorl	%r8d, %r8d
	movq	%rdx, %r15
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	movq	%rdi, %r14
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	movq	%rsi, %rbp
	xorl	%esi, %esi
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	subq	$8, %rsp
	.cfi_def_cfa_offset 64
	testq	%rbp, %rbp
	je	.L1
	.p2align 4,,10
	.p2align 3
.L2:
	leaq	1(%rsi), %rax
	leaq	(%r14,%rsi), %rdi
	cmpq	%rbp, %rax
	jnb	.L11
	movzbl	(%rdi), %ecx
	movl	$1, %edx
	jmp	.L12
	.p2align 4,,10
	.p2align 3
.L6:
	addq	$1, %rax
	addq	$1, %rdx
	cmpq	%rbp, %rax
	jnb	.L4
	cmpq	$128, %rdx
	je	.L5
.L12:
	cmpb	%cl, (%r14,%rax)
	je	.L6
.L4:
	cmpq	$2, %rdx
	jbe	.L11
.L5:
	movl	$1, %ecx
	movq	%rax, %rsi
	subl	%edx, %ecx
	movb	%cl, (%r15,%r8)
	movzbl	(%rdi), %edx
	movb	%dl, 1(%r15,%r8)
	addq	$2, %r8
.L9:
	cmpq	%rbp, %rsi
	jb	.L2
.L1:
	addq	$8, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 56
	movq	%r8, %rax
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
.L11:
	.cfi_restore_state
	movq	%rsi, %rbx
	movl	$1, %r12d
	cmpq	%rbp, %rsi
	jb	.L7
	jmp	.L24
	.p2align 4,,10
	.p2align 3
.L10:
	cmpq	%rbp, %rbx
	jnb	.L8
	addq	$1, %r12
	cmpq	$129, %r12
	je	.L15
.L7:
	movq	%rbx, %rax
	addq	$1, %rbx
	leaq	2(%rax), %rdx
	cmpq	%rbp, %rdx
	jnb	.L10
	movzbl	-1(%r14,%rbx), %edx
	cmpb	(%r14,%rbx), %dl
	jne	.L10
	cmpb	1(%r14,%rbx), %dl
	jne	.L10
	movq	%rax, %r12
	movq	%rax, %rbx
	subq	%rsi, %r12
	.p2align 4,,10
	.p2align 3
.L8:
	movl	%ebx, %eax
	leaq	1(%r8), %r13
	movq	%r12, %rdx
	subl	%esi, %eax
	movq	%rdi, %rsi
	subl	$1, %eax
	movb	%al, (%r15,%r8)
	leaq	(%r15,%r13), %rax
	movq	%rax, %rdi
	call	memcpy@PLT
	leaq	0(%r13,%r12), %r8
	movq	%rbx, %rsi
	jmp	.L9
.L15:
	movl	$128, %r12d
	jmp	.L8
.L24:
	xorl	%r12d, %r12d
	jmp	.L8
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
