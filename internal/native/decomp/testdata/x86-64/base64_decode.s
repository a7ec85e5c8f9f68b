	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movzbl	(%rsi), %eax
	movq	%rdi, %r10
	movq	%rsi, %r8
	xorl	%r9d, %r9d
	testb	%al, %al
	je	.L1
	cmpb	$61, %al
	je	.L1
	movabsq	$4294977024, %r11
	xorl	%ecx, %ecx
	xorl	%esi, %esi
	jmp	.L9
	.p2align 4,,10
	.p2align 3
.L30:
	movl	%edx, %eax
.L4:
	sall	$6, %esi
	orl	%eax, %esi
	leal	6(%rcx), %eax
	cmpl	$7, %eax
	jle	.L18
.L32:
	subl	$2, %ecx
	movl	%esi, %edx
	movslq	%r9d, %rax
	addl	$1, %r9d
	shrl	%cl, %edx
	movb	%dl, (%r10,%rax)
.L8:
	movzbl	1(%r8), %eax
	addq	$1, %r8
	testb	%al, %al
	je	.L1
	cmpb	$61, %al
	je	.L1
.L9:
	movsbl	%al, %edi
	leal	-65(%rdi), %edx
	cmpl	$25, %edx
	jbe	.L30
	cmpb	$57, %al
	jg	.L5
	cmpb	$47, %al
	jg	.L6
	cmpb	$43, %al
	je	.L14
	jle	.L31
	cmpb	$45, %al
	je	.L14
	cmpb	$47, %al
	jne	.L17
.L16:
	movl	$63, %eax
	sall	$6, %esi
	orl	%eax, %esi
	leal	6(%rcx), %eax
	cmpl	$7, %eax
	jg	.L32
.L18:
	movl	%eax, %ecx
	jmp	.L8
	.p2align 4,,10
	.p2align 3
.L31:
	subl	$9, %eax
	cmpb	$23, %al
	ja	.L17
	btq	%rdi, %r11
	jc	.L8
.L17:
	movl	$-1, %r9d
.L1:
	movl	%r9d, %eax
	ret
	.p2align 4,,10
	.p2align 3
.L5:
	cmpb	$95, %al
	je	.L16
	subl	$97, %eax
	cmpb	$25, %al
	ja	.L17
	leal	-71(%rdi), %eax
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L14:
	movl	$62, %eax
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L6:
	leal	4(%rdi), %eax
	jmp	.L4
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
