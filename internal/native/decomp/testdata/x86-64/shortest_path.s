	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	pcmpeqd	%xmm0, %xmm0
	movslq	%esi, %rsi
	movq	%rdi, %r9
	movslq	%edx, %r11
	movq	%rcx, %rbx
	movaps	%xmm0, -32(%rsp)
	leaq	-40(%rsp), %r8
	leaq	-32(%rsp), %rdi
	movaps	%xmm0, -16(%rsp)
	movq	$0, -40(%rsp)
	movq	$-1, -48(%rsp)
	movl	$0, -32(%rsp,%rsi,4)
	.p2align 4,,10
	.p2align 3
.L8:
	xorl	%eax, %eax
	movl	$-1, %ecx
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L26:
	movslq	%ecx, %rsi
	cmpl	-32(%rsp,%rsi,4), %edx
	cmovb	%eax, %ecx
.L2:
	addq	$1, %rax
	cmpq	$8, %rax
	je	.L25
.L3:
	cmpb	$0, (%r8,%rax)
	jne	.L2
	movl	(%rdi,%rax,4), %edx
	cmpl	$-1, %edx
	je	.L2
	cmpl	$-1, %ecx
	jne	.L26
	movl	%eax, %ecx
	addq	$1, %rax
	cmpq	$8, %rax
	jne	.L3
	.p2align 4,,10
	.p2align 3
.L25:
	cmpl	$-1, %ecx
	je	.L1
	cmpl	%r11d, %ecx
	je	.L10
	movslq	%ecx, %r10
	xorl	%eax, %eax
	movq	%r10, %rsi
	movb	$1, -40(%rsp,%r10)
	salq	$4, %rsi
	addq	%r9, %rsi
	.p2align 4,,10
	.p2align 3
.L7:
	movzwl	(%rsi,%rax,2), %edx
	testw	%dx, %dx
	je	.L6
	addl	-32(%rsp,%r10,4), %edx
	cmpl	(%rdi,%rax,4), %edx
	jnb	.L6
	movl	%edx, (%rdi,%rax,4)
	movb	%cl, -48(%rsp,%rax)
.L6:
	addq	$1, %rax
	cmpq	$8, %rax
	jne	.L7
	jmp	.L8
.L10:
	movslq	%r11d, %rax
	.p2align 4,,10
	.p2align 3
.L5:
	leal	48(%rax), %edx
	movsbq	-48(%rsp,%rax), %rax
	addq	$1, %rbx
	movb	%dl, -1(%rbx)
	testl	%eax, %eax
	jns	.L5
	movb	$0, (%rbx)
	movl	-32(%rsp,%r11,4), %ecx
.L1:
	movl	%ecx, %eax
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
