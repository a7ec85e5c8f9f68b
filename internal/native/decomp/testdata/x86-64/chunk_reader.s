	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"no data"
.LC1:
	.string	"truncated chunk"
.LC2:
	.string	"not a wave file"
.LC3:
	.string	"data before format"
	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movq	%rdi, %rcx
	movq	%rsi, %rdi
	movq	%rdx, %rsi
	leaq	.LC2(%rip), %rdx
	cmpq	$11, %rdi
	jbe	.L1
	cmpl	$1179011410, (%rcx)
	jne	.L1
	cmpl	$1163280727, 8(%rcx)
	jne	.L1
	xorl	%eax, %eax
	leaq	-8(%rdi), %r8
	movl	$12, %edx
	movw	%ax, (%rsi)
	movl	$20, %eax
	cmpq	$19, %rdi
	ja	.L6
	jmp	.L7
	.p2align 4,,10
	.p2align 3
.L4:
	cmpl	$1635017060, (%r9)
	je	.L24
.L5:
	addl	$1, %eax
	andl	$-2, %eax
	addl	$8, %eax
	addq	%rax, %rdx
	leaq	8(%rdx), %rax
	cmpq	%rax, %rdi
	jb	.L7
.L6:
	leaq	(%rcx,%rax), %r10
	movq	%r8, %r11
	movzbl	-3(%r10), %eax
	movzbl	-2(%r10), %r9d
	subq	%rdx, %r11
	sall	$16, %r9d
	sall	$8, %eax
	orl	%r9d, %eax
	movzbl	-4(%r10), %r9d
	orl	%r9d, %eax
	movzbl	-1(%r10), %r9d
	sall	$24, %r9d
	orl	%r9d, %eax
	movl	%eax, %r9d
	cmpq	%r9, %r11
	jb	.L11
	leaq	(%rcx,%rdx), %r9
	cmpl	$544501094, (%r9)
	jne	.L4
	cmpl	$15, %eax
	jbe	.L4
	movzwl	2(%r10), %r9d
	movw	%r9w, (%rsi)
	movl	4(%r10), %r9d
	movl	%r9d, 4(%rsi)
	movzwl	14(%r10), %r9d
	movw	%r9w, 2(%rsi)
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L7:
	leaq	.LC0(%rip), %rdx
.L1:
	movq	%rdx, %rax
	ret
	.p2align 4,,10
	.p2align 3
.L11:
	leaq	.LC1(%rip), %rdx
	movq	%rdx, %rax
	ret
	.p2align 4,,10
	.p2align 3
.L24:
	movzwl	(%rsi), %edi
	leaq	.LC3(%rip), %rdx
	testw	%di, %di
	je	.L1
	movzwl	2(%rsi), %ecx
	cmpw	$7, %cx
	jbe	.L1
	shrw	$3, %cx
	xorl	%edx, %edx
	movzwl	%cx, %ecx
	imull	%edi, %ecx
	divl	%ecx
	xorl	%edx, %edx
	movl	%eax, 8(%rsi)
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
