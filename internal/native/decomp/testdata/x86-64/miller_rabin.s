	.text
	.globl	__umodti3
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	xorl	%eax, %eax
	cmpq	$1, %rdi
	jbe	.L37
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	leaq	-1(%rdi), %r12
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	movq	%rdi, %rbx
	subq	$24, %rsp
	.cfi_def_cfa_offset 80
	movq	%r12, (%rsp)
	testb	$1, %dil
	je	.L14
	xorl	%ebp, %ebp
	.p2align 4,,10
	.p2align 3
.L4:
	shrq	%r12
	addl	$1, %ebp
	testb	$1, %r12b
	je	.L4
.L3:
	leaq	bases.0(%rip), %rax
	movq	%rax, 8(%rsp)
.L12:
	movq	8(%rsp), %rax
	xorl	%edx, %edx
	movzbl	(%rax), %r15d
	movq	%rbx, %rax
	divq	%r15
	testq	%rdx, %rdx
	je	.L41
	movq	%r12, %r13
	movl	$1, %r14d
	.p2align 4,,10
	.p2align 3
.L7:
	testb	$1, %r13b
	je	.L6
	movq	%r14, %rax
	xorl	%ecx, %ecx
	mulq	%r15
	movq	%rdx, %rsi
	movq	%rax, %rdi
	movq	%rbx, %rdx
	call	__umodti3@PLT
	movq	%rax, %r14
.L6:
	movq	%r15, %rax
	xorl	%ecx, %ecx
	shrq	%r13
	mulq	%r15
	movq	%rdx, %rsi
	movq	%rax, %rdi
	movq	%rbx, %rdx
	call	__umodti3@PLT
	movq	%rax, %r15
	testq	%r13, %r13
	jne	.L7
	cmpq	$1, %r14
	je	.L8
	cmpl	$1, %ebp
	jle	.L9
	movq	(%rsp), %rax
	cmpq	%rax, %r14
	je	.L9
	movl	$1, %r15d
	jmp	.L10
	.p2align 4,,10
	.p2align 3
.L42:
	cmpq	%rax, (%rsp)
	je	.L8
.L10:
	movq	%r14, %rax
	xorl	%ecx, %ecx
	addl	$1, %r15d
	mulq	%r14
	movq	%rdx, %rsi
	movq	%rax, %rdi
	movq	%rbx, %rdx
	call	__umodti3@PLT
	movq	%rax, %r14
	cmpl	%ebp, %r15d
	jl	.L42
.L9:
	cmpq	%r14, (%rsp)
	jne	.L15
.L8:
	addq	$1, 8(%rsp)
	movq	8(%rsp), %rax
	leaq	6+bases.0(%rip), %rcx
	cmpq	%rax, %rcx
	jne	.L12
	movl	$1, %eax
.L1:
	addq	$24, %rsp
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
.L37:
	.cfi_restore 3
	.cfi_restore 6
	.cfi_restore 12
	.cfi_restore 13
	.cfi_restore 14
	.cfi_restore 15
	ret
.L41:
	.cfi_def_cfa_offset 80
	.cfi_offset 3, -56
	.cfi_offset 6, -48
	.cfi_offset 12, -40
	.cfi_offset 13, -32
	.cfi_offset 14, -24
	.cfi_offset 15, -16
	cmpq	%rbx, %r15
	sete	%al
	addq	$24, %rsp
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
.L14:
	.cfi_restore_state
	movq	(%rsp), %r12
	xorl	%ebp, %ebp
	jmp	.L3
.L15:
	xorl	%eax, %eax
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata
	.type	bases.0, @object
	.size	bases.0, 6
bases.0:
	.ascii	"\002\003\005\007\013\r"
	.section	.note.GNU-stack,"",@progbits
