	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movl	%ecx, %eax
	movzwl	%cx, %ecx
	shrl	$16, %eax
	leal	17(%rax,%rsi), %eax
	addl	%ecx, %eax
	movl	%edx, %ecx
	movzwl	%dx, %edx
	shrl	$16, %ecx
	addl	%ecx, %eax
	addl	%eax, %edx
	cmpq	$1, %rsi
	jbe	.L7
	leaq	-2(%rsi), %rax
	shrq	%rax
	leaq	2(%rdi,%rax,2), %rcx
	.p2align 4,,10
	.p2align 3
.L3:
	movzwl	(%rdi), %eax
	addq	$2, %rdi
	rolw	$8, %ax
	movzwl	%ax, %eax
	addl	%eax, %edx
	cmpq	%rcx, %rdi
	jne	.L3
	andl	$1, %esi
.L2:
	testq	%rsi, %rsi
	je	.L4
	movzbl	(%rcx), %eax
	sall	$8, %eax
	addl	%eax, %edx
.L4:
	movl	%edx, %eax
	shrl	$16, %eax
	je	.L5
	movzwl	%dx, %edx
	addl	%eax, %edx
	movzwl	%dx, %eax
	movl	%edx, %esi
	addl	$1, %eax
	shrl	$16, %esi
	cmovne	%eax, %edx
.L5:
	notl	%edx
	movl	%edx, %eax
	rolw	$8, %ax
	testw	%dx, %dx
	movl	$-1, %edx
	cmove	%edx, %eax
	ret
	.p2align 4,,10
	.p2align 3
.L7:
	movq	%rdi, %rcx
	jmp	.L2
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
