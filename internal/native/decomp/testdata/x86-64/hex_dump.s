	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"%08x "
.LC1:
	.string	" %02x"
.LC2:
	.string	""
.LC3:
	.string	"%*s  |%s|\n"
.LC4:
	.string	"  %02x"
	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	testq	%rsi, %rsi
	je	.L16
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	movq	%rsi, %r13
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	movq	%rdi, %r12
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	xorl	%ebp, %ebp
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	subq	$72, %rsp
	.cfi_def_cfa_offset 128
	leaq	32(%rsp), %rax
	movl	%edx, 28(%rsp)
	movq	%rax, 16(%rsp)
	.p2align 4,,10
	.p2align 3
.L7:
	movl	28(%rsp), %eax
	leaq	.LC0(%rip), %rdi
	leal	(%rax,%rbp), %esi
	xorl	%eax, %eax
	call	printf@PLT
	cmpq	%r13, %rbp
	jnb	.L11
	xorl	%r14d, %r14d
	leaq	31(%rsp), %rax
	movq	%rax, 8(%rsp)
	movq	%r14, %r15
	jmp	.L6
	.p2align 4,,10
	.p2align 3
.L21:
	xorl	%eax, %eax
	leaq	.LC1(%rip), %rdi
	call	printf@PLT
	movl	$46, %eax
	cmpb	$95, %bl
	cmovnb	%eax, %r14d
	movq	8(%rsp), %rax
	movb	%r14b, (%rax,%r15)
	cmpq	$16, %r15
	je	.L12
	leaq	0(%rbp,%r15), %rax
	cmpq	%r13, %rax
	jnb	.L20
.L6:
	movzbl	(%r12,%r15), %esi
	movq	%r15, %rax
	addq	$1, %r15
	movl	%esi, %r14d
	leal	-32(%rsi), %ebx
	cmpq	$8, %rax
	jne	.L21
	xorl	%eax, %eax
	leaq	.LC4(%rip), %rdi
	call	printf@PLT
	cmpb	$95, %bl
	movl	$46, %ecx
	leaq	0(%rbp,%r15), %rax
	cmovb	%r14d, %ecx
	movb	%cl, 40(%rsp)
	cmpq	%r13, %rax
	jb	.L6
.L20:
	xorl	%esi, %esi
	cmpq	$8, %r15
	leal	(%r15,%r15,2), %eax
	movq	%r15, %r14
	setbe	%sil
	subl	%eax, %esi
	addl	$48, %esi
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L12:
	movq	%r15, %r14
	xorl	%esi, %esi
.L3:
	movq	16(%rsp), %rcx
	xorl	%eax, %eax
	addq	$16, %rbp
	addq	$16, %r12
	leaq	.LC2(%rip), %rdx
	leaq	.LC3(%rip), %rdi
	movb	$0, 32(%rsp,%r14)
	call	printf@PLT
	cmpq	%r13, %rbp
	jb	.L7
	addq	$72, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 56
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
.L11:
	.cfi_restore_state
	movl	$49, %esi
	xorl	%r14d, %r14d
	jmp	.L3
.L16:
	.cfi_def_cfa_offset 8
	.cfi_restore 3
	.cfi_restore 6
	.cfi_restore 12
	.cfi_restore 13
	.cfi_restore 14
	.cfi_restore 15
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
