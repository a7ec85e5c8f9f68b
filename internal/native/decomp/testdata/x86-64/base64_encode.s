	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r14
	.cfi_def_cfa_offset 16
	.cfi_offset 14, -16
	movq	%rdi, %r11
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	testq	%rdx, %rdx
	je	.L12
	movq	%rsi, %r9
	movq	%rdi, %r14
	movq	%rdx, %rsi
	movl	$2, %edi
	movl	$1, %edx
	leaq	digits.0(%rip), %r8
	jmp	.L8
	.p2align 4,,10
	.p2align 3
.L19:
	movzbl	1(%r9,%rdx), %r10d
	xorl	%ebx, %ebx
	orl	%r10d, %eax
	movl	%eax, %r10d
	shrl	$18, %r10d
	movb	(%r8,%r10), %bl
	movl	%eax, %r10d
	shrl	$12, %r10d
	andl	$63, %r10d
	movzbl	(%r8,%r10), %ecx
	movb	%cl, %bh
	movw	%bx, (%r14)
	cmpq	%rsi, %rdx
	jnb	.L5
.L10:
	movl	%eax, %r10d
	shrl	$6, %r10d
	andl	$63, %r10d
	movzbl	(%r8,%r10), %r10d
	movb	%r10b, 2(%r14)
	cmpq	%rsi, %rdi
	jnb	.L9
.L6:
	andl	$63, %eax
	movzbl	(%r8,%rax), %eax
.L7:
	movb	%al, 3(%r14)
	leaq	3(%rdx), %rax
	addq	$2, %rdx
	addq	$4, %r14
	addq	$3, %rdi
	cmpq	%rsi, %rdx
	jnb	.L18
	movq	%rax, %rdx
.L8:
	movzbl	-1(%r9,%rdx), %eax
	sall	$16, %eax
	cmpq	%rsi, %rdx
	jnb	.L3
	movzbl	(%r9,%rdx), %r10d
	sall	$8, %r10d
	orl	%r10d, %eax
.L3:
	cmpq	%rsi, %rdi
	jb	.L19
	movl	%eax, %r10d
	xorl	%ebx, %ebx
	shrl	$18, %r10d
	movb	(%r8,%r10), %bl
	movl	%eax, %r10d
	shrl	$12, %r10d
	andl	$63, %r10d
	movzbl	(%r8,%r10), %ecx
	movb	%cl, %bh
	movw	%bx, (%r14)
	cmpq	%rsi, %rdx
	jb	.L10
	movb	$61, 2(%r14)
.L9:
	movl	$61, %eax
	jmp	.L7
	.p2align 4,,10
	.p2align 3
.L5:
	movb	$61, 2(%r14)
	jmp	.L6
	.p2align 4,,10
	.p2align 3
.L18:
	movq	%r14, %rax
	movb	$0, (%r14)
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	subq	%r11, %rax
	popq	%r14
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L12:
	.cfi_restore_state
	movq	%rdi, %r14
	xorl	%eax, %eax
	movb	$0, (%r14)
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%r14
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata
	.align 32
	.type	digits.0, @object
	.size	digits.0, 65
digits.0:
	.string	"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	.section	.note.GNU-stack,"",@progbits
