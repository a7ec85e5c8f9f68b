	.text
	.p2align 4
	.type	sum, @function
sum:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	movq	%rdi, %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	subq	$8, %rsp
	.cfi_def_cfa_offset 32
	call	product
	movl	%eax, %ebx
	movq	0(%rbp), %rax
	movzbl	(%rax), %esi
	leal	-43(%rsi), %edx
	andl	$253, %edx
	je	.L5
	jmp	.L1
	.p2align 4,,10
	.p2align 3
.L3:
	call	product
	negl	%eax
.L4:
	addl	%eax, %ebx
	movq	0(%rbp), %rax
	movzbl	(%rax), %ecx
	leal	-43(%rcx), %edx
	andl	$253, %edx
	jne	.L1
.L5:
	leaq	1(%rax), %rdx
	movq	%rbp, %rdi
	movq	%rdx, 0(%rbp)
	cmpb	$43, (%rax)
	jne	.L3
	call	product
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L1:
	addq	$8, %rsp
	.cfi_def_cfa_offset 24
	movl	%ebx, %eax
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	sum, .-sum
	.p2align 4
	.type	atom, @function
atom:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	movl	$1, %ebp
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	movq	%rdi, %rbx
	subq	$8, %rsp
	.cfi_def_cfa_offset 32
	movq	(%rdi), %rcx
	.p2align 4,,10
	.p2align 3
.L14:
	movzbl	(%rcx), %edx
	cmpb	$32, %dl
	jne	.L11
	leaq	1(%rcx), %rax
	.p2align 4,,10
	.p2align 3
.L12:
	movq	%rax, (%rbx)
	movq	%rax, %rcx
	movzbl	(%rax), %edx
	addq	$1, %rax
	cmpb	$32, %dl
	je	.L12
.L11:
	cmpb	$45, %dl
	jne	.L13
	addq	$1, %rcx
	negl	%ebp
	movq	%rcx, (%rbx)
	jmp	.L14
	.p2align 4,,10
	.p2align 3
.L13:
	cmpb	$40, %dl
	je	.L31
	subl	$48, %edx
	movq	(%rbx), %rax
	cmpb	$9, %dl
	ja	.L18
	movzbl	(%rax), %ecx
	leal	-48(%rcx), %edx
	cmpb	$9, %dl
	ja	.L23
	leaq	1(%rax), %rsi
	xorl	%edx, %edx
	.p2align 4,,10
	.p2align 3
.L19:
	movq	%rsi, (%rbx)
	leal	(%rdx,%rdx,4), %ecx
	movsbl	-1(%rsi), %edx
	movq	%rsi, %rax
	leaq	1(%rsi), %rsi
	leal	-48(%rdx,%rcx,2), %edx
	movzbl	-1(%rsi), %ecx
	leal	-48(%rcx), %edi
	cmpb	$9, %dil
	jbe	.L19
	imull	%edx, %ebp
	addq	$1, %rax
	cmpb	$32, %cl
	je	.L20
.L10:
	addq	$8, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 24
	movl	%ebp, %eax
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
.L18:
	.cfi_restore_state
	movl	$1, 8(%rbx)
	movzbl	(%rax), %ecx
	xorl	%ebp, %ebp
.L17:
	addq	$1, %rax
	cmpb	$32, %cl
	jne	.L10
	.p2align 4,,10
	.p2align 3
.L20:
	movq	%rax, (%rbx)
	addq	$1, %rax
	cmpb	$32, -1(%rax)
	je	.L20
	addq	$8, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 24
	movl	%ebp, %eax
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
.L31:
	.cfi_restore_state
	addq	$1, %rcx
	movq	%rbx, %rdi
	movq	%rcx, (%rbx)
	call	sum
	movl	%eax, %edx
	movq	(%rbx), %rax
	cmpb	$41, (%rax)
	je	.L32
	movl	$1, 8(%rbx)
	imull	%edx, %ebp
	movzbl	(%rax), %ecx
	jmp	.L17
.L32:
	imull	%edx, %ebp
	leaq	1(%rax), %rsi
	movq	%rsi, (%rbx)
	movzbl	1(%rax), %ecx
	movq	%rsi, %rax
	jmp	.L17
.L23:
	xorl	%ebp, %ebp
	jmp	.L17
	.cfi_endproc
	.size	atom, .-atom
	.p2align 4
	.type	product, @function
product:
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
	pushq	%rbx
	.cfi_def_cfa_offset 40
	.cfi_offset 3, -40
	movq	%rdi, %rbx
	subq	$8, %rsp
	.cfi_def_cfa_offset 48
	call	atom
	movq	(%rbx), %rcx
	movl	%eax, %ebp
	movzbl	(%rcx), %eax
	cmpb	$47, %al
	ja	.L33
	movabsq	$-145272973819905, %r12
	.p2align 4,,10
	.p2align 3
.L43:
	btq	%rax, %r12
	jc	.L33
	leaq	1(%rcx), %rax
	movq	%rbx, %rdi
	movq	%rax, (%rbx)
	movzbl	(%rcx), %r13d
	call	atom
	movl	%eax, %ecx
	cmpb	$42, %r13b
	je	.L44
	testl	%eax, %eax
	jne	.L37
	movl	$2, 8(%rbx)
.L36:
	movq	(%rbx), %rcx
	movzbl	(%rcx), %eax
	cmpb	$47, %al
	jbe	.L43
.L33:
	addq	$8, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 40
	movl	%ebp, %eax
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
.L44:
	.cfi_restore_state
	imull	%eax, %ebp
	jmp	.L36
	.p2align 4,,10
	.p2align 3
.L37:
	movl	%ebp, %eax
	cltd
	idivl	%ecx
	movl	%eax, %ebp
	cmpb	$47, %r13b
	je	.L36
	movl	%edx, %ebp
	jmp	.L36
	.cfi_endproc
	.size	product, .-product
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movq	%rsi, %rbx
	subq	$16, %rsp
	.cfi_def_cfa_offset 32
	movq	%rdi, (%rsp)
	movq	%rsp, %rdi
	movl	$0, 8(%rsp)
	call	sum
	movl	8(%rsp), %edx
	testl	%edx, %edx
	jne	.L45
	movq	(%rsp), %rcx
	cmpb	$0, (%rcx)
	jne	.L47
	movl	%eax, (%rbx)
.L45:
	addq	$16, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	movl	%edx, %eax
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L47:
	.cfi_restore_state
	movl	$3, %edx
	addq	$16, %rsp
	.cfi_def_cfa_offset 16
	movl	%edx, %eax
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
