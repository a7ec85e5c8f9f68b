	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"%d"
	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r12
	.cfi_def_cfa_offset 16
	.cfi_offset 12, -16
	movq	%rdx, %r12
	movq	%rdi, %rcx
	xorl	%r10d, %r10d
	pushq	%rbp
	.cfi_def_cfa_offset 24
	.cfi_offset 6, -24
	movq	%rsi, %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 32
	.cfi_offset 3, -32
	xorl	%ebx, %ebx
	subq	$16, %rsp
	.cfi_def_cfa_offset 48
	movsbl	(%rdi), %eax
	leal	-48(%rax), %edx
	cmpb	$9, %dl
	ja	.L13
.L11:
	xorl	%esi, %esi
	xorl	%edx, %edx
	.p2align 4,,10
	.p2align 3
.L2:
	movq	%rcx, %r8
	leal	(%rdx,%rdx,4), %edx
	addq	$1, %rcx
	movl	%esi, %r9d
	leal	-48(%rax,%rdx,2), %edx
	movsbl	(%rcx), %eax
	addl	$1, %esi
	leal	-48(%rax), %edi
	cmpb	$9, %dil
	jbe	.L2
	cmpl	$255, %edx
	ja	.L13
	cmpl	$2, %r9d
	ja	.L13
	sall	$8, %ebx
	addl	$1, %r10d
	orl	%edx, %ebx
	cmpl	$4, %r10d
	je	.L5
	addq	$2, %r8
	cmpb	$46, %al
	jne	.L13
	movsbl	1(%rcx), %eax
	movq	%r8, %rcx
	leal	-48(%rax), %edx
	cmpb	$9, %dl
	jbe	.L11
.L13:
	addq	$16, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 32
	movl	$-1, %eax
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L5:
	.cfi_restore_state
	movl	$32, 12(%rsp)
	cmpb	$47, %al
	je	.L23
	testb	%al, %al
	jne	.L16
	movl	$-1, %edx
	movl	$32, %eax
.L10:
	movl	%edx, (%r12)
	movl	%ebx, 0(%rbp)
.L1:
	addq	$16, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 32
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
.L23:
	.cfi_restore_state
	xorl	%eax, %eax
	leaq	12(%rsp), %rdx
	leaq	2(%r8), %rdi
	leaq	.LC0(%rip), %rsi
	call	__isoc99_sscanf@PLT
	cmpl	$1, %eax
	jne	.L15
	movl	12(%rsp), %eax
	cmpl	$32, %eax
	ja	.L15
	testl	%eax, %eax
	jne	.L24
	xorl	%ebx, %ebx
	xorl	%edx, %edx
	jmp	.L10
.L15:
	movl	$-2, %eax
	jmp	.L1
.L16:
	movl	$-3, %eax
	jmp	.L1
.L24:
	movl	$32, %ecx
	orl	$-1, %edx
	subl	%eax, %ecx
	sall	%cl, %edx
	andl	%edx, %ebx
	jmp	.L10
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
