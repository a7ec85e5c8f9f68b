	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"%d"
.LC1:
	.string	"%lld"
.LC2:
	.string	"%.2f"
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
	movq	%rdi, %r12
	pushq	%rbp
	.cfi_def_cfa_offset 32
	.cfi_offset 6, -32
	pushq	%rbx
	.cfi_def_cfa_offset 40
	.cfi_offset 3, -40
	subq	$216, %rsp
	.cfi_def_cfa_offset 256
	movq	%rdx, 48(%rsp)
	movq	%rcx, 56(%rsp)
	movq	%r8, 64(%rsp)
	movq	%r9, 72(%rsp)
	testb	%al, %al
	je	.L26
	movaps	%xmm0, 80(%rsp)
	movaps	%xmm1, 96(%rsp)
	movaps	%xmm2, 112(%rsp)
	movaps	%xmm3, 128(%rsp)
	movaps	%xmm4, 144(%rsp)
	movaps	%xmm5, 160(%rsp)
	movaps	%xmm6, 176(%rsp)
	movaps	%xmm7, 192(%rsp)
.L26:
	leaq	256(%rsp), %rax
	movl	$16, 8(%rsp)
	movq	%r12, %rbx
	movq	%rax, 16(%rsp)
	leaq	32(%rsp), %rax
	movq	%rax, 24(%rsp)
	movzbl	(%rsi), %eax
	movl	$48, 12(%rsp)
	testb	%al, %al
	je	.L25
	leaq	.L8(%rip), %r13
	jmp	.L24
	.p2align 4,,10
	.p2align 3
.L35:
	movb	%al, (%rbx)
	movq	%rsi, %rbp
	addq	$1, %rbx
.L5:
	movzbl	1(%rbp), %eax
	leaq	1(%rbp), %rsi
	testb	%al, %al
	je	.L34
.L24:
	leaq	1(%rsi), %rbp
	cmpb	$37, %al
	jne	.L35
	movzbl	1(%rsi), %edx
	leal	-99(%rdx), %eax
	cmpb	$16, %al
	ja	.L6
	movzbl	%al, %eax
	movslq	0(%r13,%rax,4), %rax
	addq	%r13, %rax
	jmp	*%rax
	.section	.rodata
	.align 4
	.align 4
.L8:
	.long	.L12-.L8
	.long	.L11-.L8
	.long	.L6-.L8
	.long	.L10-.L8
	.long	.L6-.L8
	.long	.L6-.L8
	.long	.L6-.L8
	.long	.L6-.L8
	.long	.L6-.L8
	.long	.L6-.L8
	.long	.L6-.L8
	.long	.L6-.L8
	.long	.L6-.L8
	.long	.L6-.L8
	.long	.L9-.L8
	.long	.L6-.L8
	.long	.L7-.L8
	.text
	.p2align 4,,10
	.p2align 3
.L6:
	movb	%dl, (%rbx)
	movzbl	1(%rbp), %eax
	addq	$1, %rbx
	leaq	1(%rbp), %rsi
	testb	%al, %al
	jne	.L24
	.p2align 4,,10
	.p2align 3
.L34:
	movl	%ebx, %eax
	subl	%r12d, %eax
.L3:
	movb	$0, (%rbx)
	addq	$216, %rsp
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
.L7:
	.cfi_restore_state
	movl	8(%rsp), %eax
	cmpl	$47, %eax
	ja	.L15
	movl	%eax, %edx
	addl	$8, %eax
	addq	24(%rsp), %rdx
	movl	%eax, 8(%rsp)
.L16:
	movq	(%rdx), %rdx
	movzbl	(%rdx), %eax
	testb	%al, %al
	je	.L5
	.p2align 4,,10
	.p2align 3
.L17:
	addq	$1, %rdx
	movb	%al, (%rbx)
	addq	$1, %rbx
	movzbl	(%rdx), %eax
	testb	%al, %al
	jne	.L17
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L9:
	movl	8(%rsp), %eax
	cmpl	$47, %eax
	ja	.L20
	movl	%eax, %edx
	addl	$8, %eax
	addq	24(%rsp), %rdx
	movl	%eax, 8(%rsp)
.L21:
	movq	(%rdx), %rdx
	movq	%rbx, %rdi
	leaq	.LC1(%rip), %rsi
	xorl	%eax, %eax
	call	sprintf@PLT
	cltq
	addq	%rax, %rbx
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L10:
	movl	12(%rsp), %eax
	cmpl	$175, %eax
	ja	.L22
	movl	%eax, %edx
	addl	$16, %eax
	addq	24(%rsp), %rdx
	movl	%eax, 12(%rsp)
.L23:
	movsd	(%rdx), %xmm0
	movq	%rbx, %rdi
	movl	$1, %eax
	leaq	.LC2(%rip), %rsi
	call	sprintf@PLT
	cltq
	addq	%rax, %rbx
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L11:
	movl	8(%rsp), %eax
	cmpl	$47, %eax
	ja	.L18
	movl	%eax, %edx
	addl	$8, %eax
	addq	24(%rsp), %rdx
	movl	%eax, 8(%rsp)
.L19:
	movl	(%rdx), %edx
	movq	%rbx, %rdi
	leaq	.LC0(%rip), %rsi
	xorl	%eax, %eax
	call	sprintf@PLT
	cltq
	addq	%rax, %rbx
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L12:
	movl	8(%rsp), %eax
	cmpl	$47, %eax
	ja	.L13
	movl	%eax, %edx
	addl	$8, %eax
	addq	24(%rsp), %rdx
	movl	%eax, 8(%rsp)
.L14:
	movl	(%rdx), %eax
	addq	$1, %rbx
	movb	%al, -1(%rbx)
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L13:
	movq	16(%rsp), %rdx
	leaq	8(%rdx), %rax
	movq	%rax, 16(%rsp)
	jmp	.L14
	.p2align 4,,10
	.p2align 3
.L18:
	movq	16(%rsp), %rdx
	leaq	8(%rdx), %rax
	movq	%rax, 16(%rsp)
	jmp	.L19
	.p2align 4,,10
	.p2align 3
.L22:
	movq	16(%rsp), %rdx
	leaq	8(%rdx), %rax
	movq	%rax, 16(%rsp)
	jmp	.L23
	.p2align 4,,10
	.p2align 3
.L20:
	movq	16(%rsp), %rdx
	leaq	8(%rdx), %rax
	movq	%rax, 16(%rsp)
	jmp	.L21
	.p2align 4,,10
	.p2align 3
.L15:
	movq	16(%rsp), %rdx
	leaq	8(%rdx), %rax
	movq	%rax, 16(%rsp)
	jmp	.L16
	.p2align 4,,10
	.p2align 3
.L25:
	xorl	%eax, %eax
	jmp	.L3
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
