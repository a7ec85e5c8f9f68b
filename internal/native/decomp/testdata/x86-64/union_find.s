	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r12
	.cfi_def_cfa_offset 16
	.cfi_offset 12, -16
	pushq	%rbp
	.cfi_def_cfa_offset 24
	.cfi_offset 6, -24
	pushq	%rbx
	.cfi_def_cfa_offset 32
	.cfi_offset 3, -32
	subq	$136, %rsp
	.cfi_def_cfa_offset 168
	testl	%edx, %edx
	jle	.L2
	movl	%esi, %r9d
	movl	%edx, %r10d
	movq	%rdi, %r8
	movslq	%edx, %rdx
	xorl	%eax, %eax
	leaq	-120(%rsp), %rsi
	.p2align 4,,10
	.p2align 3
.L3:
	movl	%eax, (%rsi,%rax,4)
	addq	$1, %rax
	cmpq	%rdx, %rax
	jne	.L3
	movl	%r10d, %edx
	leaq	8(%rsp), %rdi
	salq	$2, %rdx
	cmpl	$8, %edx
	jb	.L4
	movl	%edx, %ecx
	xorl	%eax, %eax
	shrl	$3, %ecx
	rep stosq
.L4:
	andl	$4, %edx
	jne	.L36
.L7:
	testl	%r9d, %r9d
	jle	.L18
	cmpl	$1, %r10d
	jle	.L18
	movl	$1, %edi
	movl	$1, %r11d
	xorl	%ebx, %ebx
	.p2align 4,,10
	.p2align 3
.L16:
	movzbl	-4(%r8,%rdi,4), %eax
	leaq	(%rsi,%rax,4), %rdx
	movq	%rax, %rcx
	movslq	(%rdx), %rax
	cmpl	%eax, %ecx
	je	.L9
	.p2align 4,,10
	.p2align 3
.L10:
	movslq	-120(%rsp,%rax,4), %rax
	movl	%eax, (%rdx)
	leaq	(%rsi,%rax,4), %rdx
	movq	%rax, %rcx
	movslq	(%rdx), %rax
	cmpl	%ecx, %eax
	jne	.L10
.L9:
	movzbl	-3(%r8,%rdi,4), %eax
	leaq	(%rsi,%rax,4), %rbp
	movq	%rax, %rdx
	movslq	0(%rbp), %rax
	cmpl	%eax, %edx
	je	.L11
	.p2align 4,,10
	.p2align 3
.L12:
	movslq	-120(%rsp,%rax,4), %rax
	movl	%eax, 0(%rbp)
	leaq	(%rsi,%rax,4), %rbp
	movq	%rax, %rdx
	movslq	0(%rbp), %rax
	cmpl	%edx, %eax
	jne	.L12
.L11:
	cmpl	%ecx, %edx
	je	.L13
	movslq	%ecx, %rbp
	movslq	%edx, %r12
	movl	8(%rsp,%rbp,4), %eax
	cmpl	8(%rsp,%r12,4), %eax
	jl	.L14
	movl	%ecx, -120(%rsp,%r12,4)
	jne	.L15
	addl	$1, %eax
	movl	%eax, 8(%rsp,%rbp,4)
.L15:
	movswl	-2(%r8,%rdi,4), %eax
	addl	$1, %r11d
	addl	%eax, %ebx
.L13:
	cmpl	%edi, %r9d
	setg	%dl
	cmpl	%r10d, %r11d
	setl	%al
	addq	$1, %rdi
	testb	%al, %dl
	jne	.L16
.L8:
	cmpl	%r11d, %r10d
	jne	.L2
	addq	$136, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 32
	movl	%ebx, %eax
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L14:
	.cfi_restore_state
	movl	%edx, -120(%rsp,%rbp,4)
	jmp	.L15
.L36:
	movl	$0, (%rdi)
	jmp	.L7
.L2:
	addq	$136, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 32
	movl	$-1, %ebx
	movl	%ebx, %eax
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
.L18:
	.cfi_restore_state
	movl	$1, %r11d
	xorl	%ebx, %ebx
	jmp	.L8
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
