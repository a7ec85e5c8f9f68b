	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	leaq	(%rdi,%rsi), %r9
	cmpq	%r9, %rdi
	jnb	.L13
	pushq	%r13
	.cfi_def_cfa_offset 16
	.cfi_offset 13, -16
	movq	%rdi, %r11
	movq	%rdx, %r8
	movq	%rcx, %r10
	pushq	%r12
	.cfi_def_cfa_offset 24
	.cfi_offset 12, -24
	movq	%rdx, %rax
	pushq	%rbp
	.cfi_def_cfa_offset 32
	.cfi_offset 6, -32
	pushq	%rbx
	.cfi_def_cfa_offset 40
	.cfi_offset 3, -40
	.p2align 4,,10
	.p2align 3
.L12:
	movzbl	(%r11), %edx
	leaq	1(%r11), %rsi
	movq	%r9, %rcx
	subq	%rsi, %rcx
	movl	%edx, %edi
	shrl	$4, %edx
	movl	%edx, %ebp
	cmpq	%rbp, %rcx
	jb	.L15
	movq	%rax, %r11
	movq	%r10, %rcx
	subq	%r8, %r11
	subq	%r11, %rcx
	cmpq	%rbp, %rcx
	jb	.L15
	cmpl	$8, %edx
	jnb	.L4
	testb	$4, %dl
	jne	.L35
	testl	%edx, %edx
	je	.L5
	movzbl	(%rsi), %ecx
	andl	$2, %edx
	movb	%cl, (%rax)
	jne	.L36
.L5:
	leaq	(%rsi,%rbp), %rdx
	addq	%rbp, %rax
	cmpq	%rdx, %r9
	je	.L33
	movq	%r9, %rcx
	subq	%rdx, %rcx
	cmpq	$1, %rcx
	jle	.L16
	movzwl	(%rdx), %ebx
	andl	$15, %edi
	leaq	2(%rdx), %r11
	leaq	4(%rdi), %rsi
	testw	%bx, %bx
	je	.L19
	movq	%rax, %rdx
	subq	%r8, %rdx
	cmpq	%rbx, %rdx
	jb	.L19
	movq	%r10, %rcx
	subq	%rdx, %rcx
	cmpq	%rsi, %rcx
	jb	.L19
	movq	%rax, %rdi
	xorl	%edx, %edx
	subq	%rbx, %rdi
	.p2align 4,,10
	.p2align 3
.L11:
	movzbl	(%rdi,%rdx), %ecx
	movb	%cl, (%rax,%rdx)
	addq	$1, %rdx
	cmpq	%rdx, %rsi
	jne	.L11
	addq	%rsi, %rax
	cmpq	%r9, %r11
	jb	.L12
.L33:
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 32
	subl	%r8d, %eax
	popq	%rbp
	.cfi_def_cfa_offset 24
	popq	%r12
	.cfi_def_cfa_offset 16
	popq	%r13
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L4:
	.cfi_restore_state
	movq	(%rsi), %rcx
	leaq	8(%rax), %r12
	movq	%rsi, %r13
	andq	$-8, %r12
	movq	%rcx, (%rax)
	movq	-8(%rsi,%rbp), %rcx
	movq	%rcx, -8(%rax,%rbp)
	movq	%rax, %rcx
	subq	%r12, %rcx
	subq	%rcx, %r13
	addl	%edx, %ecx
	andl	$-8, %ecx
	cmpl	$8, %ecx
	jb	.L5
	andl	$-8, %ecx
	movl	%ecx, %edx
	xorl	%ecx, %ecx
.L8:
	movl	%ecx, %r11d
	addl	$8, %ecx
	movq	0(%r13,%r11), %rbx
	movq	%rbx, (%r12,%r11)
	cmpl	%edx, %ecx
	jb	.L8
	jmp	.L5
.L19:
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 32
	movl	$-3, %eax
	popq	%rbp
	.cfi_def_cfa_offset 24
	popq	%r12
	.cfi_def_cfa_offset 16
	popq	%r13
	.cfi_def_cfa_offset 8
	ret
.L35:
	.cfi_restore_state
	movl	(%rsi), %edx
	movl	%edx, (%rax)
	movl	-4(%rsi,%rbp), %edx
	movl	%edx, -4(%rax,%rbp)
	jmp	.L5
.L15:
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 32
	movl	$-1, %eax
	popq	%rbp
	.cfi_def_cfa_offset 24
	popq	%r12
	.cfi_def_cfa_offset 16
	popq	%r13
	.cfi_def_cfa_offset 8
	ret
.L36:
	.cfi_restore_state
	movzwl	-2(%rsi,%rbp), %edx
	movw	%dx, -2(%rax,%rbp)
	jmp	.L5
.L16:
	popq	%rbx
	.cfi_def_cfa_offset 32
	movl	$-2, %eax
	popq	%rbp
	.cfi_def_cfa_offset 24
	popq	%r12
	.cfi_def_cfa_offset 16
	popq	%r13
	.cfi_def_cfa_offset 8
	ret
.L13:
	.cfi_restore 3
	.cfi_restore 6
	.cfi_restore 12
	.cfi_restore 13
	xorl	%eax, %eax
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
