	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movzbl	(%rsi), %edx
	testb	%dl, %dl
	je	.L69
	movq	%rsi, %rcx
	xorl	%r10d, %r10d
	xorl	%r9d, %r9d
	jmp	.L53
	.p2align 4,,10
	.p2align 3
.L55:
	cmpb	$91, %al
	je	.L67
	cmpb	$63, %al
	je	.L59
	cmpb	%dl, %al
	je	.L59
	testq	%r9, %r9
	je	.L62
	leaq	1(%r10), %rcx
	movq	%r9, %rdi
	movq	%rcx, %r10
.L56:
	movzbl	(%rcx), %edx
	testb	%dl, %dl
	je	.L69
.L53:
	movzbl	(%rdi), %eax
	cmpb	$42, %al
	jne	.L55
	addq	$1, %rdi
	movq	%rcx, %r10
	movq	%rdi, %r9
	jmp	.L56
	.p2align 4,,10
	.p2align 3
.L64:
	addq	$1, %rdi
.L69:
	movzbl	(%rdi), %eax
	cmpb	$42, %al
	je	.L64
	testb	%al, %al
	sete	%al
	ret
	.p2align 4,,10
	.p2align 3
.L59:
	addq	$1, %rdi
	addq	$1, %rcx
	jmp	.L56
	.p2align 4,,10
	.p2align 3
.L67:
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
.L57:
	cmpb	$33, 1(%rdi)
	sete	%al
	sete	%bl
	movzbl	%al, %eax
	leaq	1(%rdi,%rax), %rdi
	movzbl	(%rdi), %eax
	testb	%al, %al
	setne	%r8b
	movl	%r8d, %esi
	cmpb	$93, %al
	je	.L6
	testb	%r8b, %r8b
	je	.L6
	xorl	%r8d, %r8d
	jmp	.L9
	.p2align 4,,10
	.p2align 3
.L7:
	cmpb	%dl, %al
	sete	%al
	addq	$1, %rdi
	orl	%eax, %r8d
	movl	%esi, %eax
	testb	%al, %al
	setne	%sil
	cmpb	$93, %al
	je	.L18
.L71:
	testb	%sil, %sil
	je	.L18
.L9:
	movzbl	1(%rdi), %esi
	cmpb	$45, %sil
	jne	.L7
	movzbl	2(%rdi), %r11d
	testb	%r11b, %r11b
	je	.L7
	cmpb	$93, %r11b
	je	.L7
	cmpb	%dl, %r11b
	setge	%sil
	cmpb	%dl, %al
	setle	%al
	addq	$2, %rdi
	andl	%esi, %eax
	orl	%eax, %r8d
	movzbl	1(%rdi), %eax
	addq	$1, %rdi
	testb	%al, %al
	setne	%sil
	cmpb	$93, %al
	jne	.L71
	.p2align 4,,10
	.p2align 3
.L18:
	xorl	%r8d, %ebx
.L6:
	testb	%bl, %bl
	je	.L11
	testb	%sil, %sil
	je	.L11
	jmp	.L19
	.p2align 4,,10
	.p2align 3
.L3:
	cmpb	$91, %al
	je	.L57
	cmpb	$63, %al
	je	.L19
	cmpb	%dl, %al
	je	.L19
.L11:
	testq	%r9, %r9
	je	.L17
	leaq	1(%r10), %rcx
	movq	%r9, %rdi
	movq	%rcx, %r10
.L4:
	movzbl	(%rcx), %edx
	movzbl	(%rdi), %eax
	testb	%dl, %dl
	je	.L68
	cmpb	$42, %al
	jne	.L3
	addq	$1, %rdi
	movq	%rcx, %r10
	movq	%rdi, %r9
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L16:
	movzbl	1(%rdi), %eax
	addq	$1, %rdi
.L68:
	cmpb	$42, %al
	je	.L16
	testb	%al, %al
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	sete	%al
	ret
	.p2align 4,,10
	.p2align 3
.L19:
	.cfi_restore_state
	addq	$1, %rdi
	addq	$1, %rcx
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L62:
	.cfi_def_cfa_offset 8
	.cfi_restore 3
	xorl	%eax, %eax
	ret
.L17:
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	xorl	%eax, %eax
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
