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
	movq	%rsi, %rbx
	subq	$8, %rsp
	.cfi_def_cfa_offset 48
	movzbl	(%rdi), %r12d
	movzbl	(%rsi), %r13d
	.p2align 4,,10
	.p2align 3
.L2:
	movl	%r12d, %eax
	orb	%r13b, %al
	jne	.L17
	xorl	%eax, %eax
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
	.p2align 4,,10
	.p2align 3
.L17:
	.cfi_restore_state
	call	__ctype_b_loc@PLT
	movq	(%rax), %rcx
	movzbl	%r12b, %eax
	movzwl	(%rcx,%rax,2), %edx
	andw	$2048, %dx
	je	.L3
	movzbl	%r13b, %eax
	movzwl	(%rcx,%rax,2), %esi
	testw	$2048, %si
	jne	.L49
.L3:
	cmpb	%r13b, %r12b
	jne	.L50
	movzbl	1(%rbp), %r12d
	movzbl	1(%rbx), %r13d
	addq	$1, %rbp
	addq	$1, %rbx
	jmp	.L2
	.p2align 4,,10
	.p2align 3
.L49:
	cmpb	$48, %r12b
	jne	.L4
	.p2align 4,,10
	.p2align 3
.L5:
	movzbl	1(%rbp), %r12d
	addq	$1, %rbp
	cmpb	$48, %r12b
	je	.L5
	movzbl	%r12b, %eax
	movzwl	(%rcx,%rax,2), %edx
	andw	$2048, %dx
.L4:
	cmpb	$48, %r13b
	jne	.L51
	.p2align 4,,10
	.p2align 3
.L6:
	movzbl	1(%rbx), %r13d
	addq	$1, %rbx
	cmpb	$48, %r13b
	je	.L6
	movzbl	%r13b, %eax
	movzwl	(%rcx,%rax,2), %esi
	testw	%dx, %dx
	je	.L9
.L7:
	xorl	%eax, %eax
	jmp	.L10
	.p2align 4,,10
	.p2align 3
.L14:
	testl	%eax, %eax
	jne	.L12
	movsbl	(%rbx), %edx
	movsbl	%r12b, %eax
	subl	%edx, %eax
.L12:
	movzbl	1(%rbp), %edx
	addq	$1, %rbp
	addq	$1, %rbx
	movq	%rdx, %r12
	movzwl	(%rcx,%rdx,2), %edx
	andw	$2048, %dx
	je	.L13
	movzbl	(%rbx), %esi
	movzwl	(%rcx,%rsi,2), %esi
.L10:
	testw	$2048, %si
	jne	.L14
	testw	%dx, %dx
	jne	.L23
.L13:
	movzbl	(%rbx), %edx
	movq	%rdx, %r13
	testb	$8, 1(%rcx,%rdx,2)
	jne	.L20
	testl	%eax, %eax
	jne	.L15
	movzbl	0(%rbp), %r12d
	jmp	.L2
	.p2align 4,,10
	.p2align 3
.L50:
	movl	$-1, %eax
	cmpb	$126, %r12b
	je	.L1
	cmpb	%r13b, %r12b
	jge	.L23
	cmpb	$126, %r13b
	jne	.L1
.L23:
	addq	$8, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 40
	movl	$1, %eax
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
.L51:
	.cfi_restore_state
	testw	%dx, %dx
	jne	.L7
.L20:
	movl	$-1, %eax
	jmp	.L1
.L9:
	testw	$2048, %si
	je	.L2
	jmp	.L20
	.p2align 4,,10
	.p2align 3
.L15:
	sarl	$31, %eax
	orl	$1, %eax
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
