	.text
	.p2align 4
	.type	add, @function
add:
	.cfi_startproc
	addl	%esi, (%rdi)
	xorl	%eax, %eax
	ret
	.cfi_endproc
	.size	add, .-add
	.p2align 4
	.type	scale, @function
scale:
	.cfi_startproc
	imull	(%rdi), %esi
	xorl	%eax, %eax
	movl	%esi, (%rdi)
	ret
	.cfi_endproc
	.size	scale, .-scale
	.p2align 4
	.type	divide, @function
divide:
	.cfi_startproc
	testl	%esi, %esi
	je	.L6
	movl	(%rdi), %eax
	cltd
	idivl	%esi
	movl	%eax, (%rdi)
	xorl	%eax, %eax
	ret
	.p2align 4,,10
	.p2align 3
.L6:
	movl	$-2, %eax
	ret
	.cfi_endproc
	.size	divide, .-divide
	.p2align 4
	.type	clear, @function
clear:
	.cfi_startproc
	movl	%esi, (%rdi)
	movl	$1, %eax
	ret
	.cfi_endproc
	.size	clear, .-clear
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	" "
	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r14
	.cfi_def_cfa_offset 16
	.cfi_offset 14, -16
	pushq	%r13
	.cfi_def_cfa_offset 24
	.cfi_offset 13, -24
	pushq	%r12
	.cfi_def_cfa_offset 32
	.cfi_offset 12, -32
	movq	%rdi, %r12
	pushq	%rbp
	.cfi_def_cfa_offset 40
	.cfi_offset 6, -40
	leaq	commands(%rip), %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 48
	.cfi_offset 3, -48
	movq	%rsi, %rbx
	leaq	.LC0(%rip), %rsi
	movq	%rbx, %rdi
	call	strcspn@PLT
	movq	%rax, %r13
.L11:
	movq	0(%rbp), %r14
	movq	%r13, %rdx
	movq	%rbx, %rsi
	movq	%r14, %rdi
	call	strncmp@PLT
	testl	%eax, %eax
	jne	.L9
	cmpb	$0, (%r14,%r13)
	jne	.L9
	cmpb	$0, 16(%rbp)
	je	.L18
	leaq	(%rbx,%r13), %rdi
	cmpb	$0, (%rdi)
	je	.L15
	movl	$10, %edx
	xorl	%esi, %esi
	movq	8(%rbp), %rbx
	call	strtol@PLT
	jmp	.L14
	.p2align 4,,10
	.p2align 3
.L9:
	addq	$24, %rbp
	leaq	96+commands(%rip), %rax
	cmpq	%rax, %rbp
	jne	.L11
	movl	$-1, %eax
.L8:
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 40
	popq	%rbp
	.cfi_def_cfa_offset 32
	popq	%r12
	.cfi_def_cfa_offset 24
	popq	%r13
	.cfi_def_cfa_offset 16
	popq	%r14
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L18:
	.cfi_restore_state
	movq	8(%rbp), %rbx
.L14:
	movl	%eax, %esi
	movq	%r12, %rdi
	movq	%rbx, %rax
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 40
	popq	%rbp
	.cfi_def_cfa_offset 32
	popq	%r12
	.cfi_def_cfa_offset 24
	popq	%r13
	.cfi_def_cfa_offset 16
	popq	%r14
	.cfi_def_cfa_offset 8
	jmp	*%rax
.L15:
	.cfi_restore_state
	movl	$-3, %eax
	jmp	.L8
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.str1.1
.LC1:
	.string	"add"
.LC2:
	.string	"scale"
.LC3:
	.string	"divide"
.LC4:
	.string	"clear"
	.section	.data.rel.ro.local,"aw"
	.align 32
	.type	commands, @object
	.size	commands, 96
commands:
	.quad	.LC1
	.quad	add
	.byte	1
	.zero	7
	.quad	.LC2
	.quad	scale
	.byte	1
	.zero	7
	.quad	.LC3
	.quad	divide
	.byte	1
	.zero	7
	.quad	.LC4
	.quad	clear
	.byte	0
	.zero	7
	.section	.note.GNU-stack,"",@progbits
