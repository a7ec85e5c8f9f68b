	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	testq	%rsi, %rsi
	je	.L11
	movq	%rdi, %r8
	movq	%rdx, %r11
	movq	%rsi, %rdi
	movl	$1, %r10d
	xorl	%esi, %esi
.L21:
	movzbl	(%r8,%rsi), %ecx
	leaq	1(%rsi), %rax
	movl	%ecx, %edx
	testb	%cl, %cl
	jns	.L29
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
.L23:
	movl	%edx, %ecx
	andl	$-32, %ecx
	cmpb	$-64, %cl
	je	.L30
	movl	%edx, %ecx
	andl	$-16, %ecx
	cmpb	$-32, %cl
	je	.L31
	movl	%edx, %ecx
	andl	$-8, %ecx
	cmpb	$-16, %cl
	jne	.L12
	movl	%edx, %ecx
	movl	$65536, %ebx
	movl	$2, %edx
	andl	$7, %ecx
.L5:
	cmpq	%rax, %rdi
	je	.L15
	leaq	2(%rsi,%rdx), %r9
	jmp	.L9
	.p2align 4,,10
	.p2align 3
.L33:
	sall	$6, %ecx
	andl	$63, %edx
	addq	$1, %rax
	orl	%edx, %ecx
	cmpq	%rax, %r9
	je	.L32
	cmpq	%rax, %rdi
	je	.L15
.L9:
	movzbl	(%r8,%rax), %edx
	movl	%edx, %esi
	andl	$-64, %esi
	cmpb	$-128, %sil
	je	.L33
.L15:
	movl	$-2, %eax
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L29:
	.cfi_restore 3
	movl	%ecx, -4(%r11,%r10,4)
	leaq	1(%r10), %rdx
	cmpq	%rdi, %rax
	jnb	.L34
	movq	%rdx, %r10
	movq	%rax, %rsi
	jmp	.L21
	.p2align 4,,10
	.p2align 3
.L30:
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movl	%edx, %ecx
	movl	$128, %ebx
	xorl	%edx, %edx
	andl	$31, %ecx
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L31:
	movl	%edx, %ecx
	movl	$2048, %ebx
	movl	$1, %edx
	andl	$15, %ecx
	jmp	.L5
.L11:
	.cfi_def_cfa_offset 8
	.cfi_restore 3
	xorl	%eax, %eax
	ret
	.p2align 4,,10
	.p2align 3
.L32:
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	cmpl	%ebx, %ecx
	jb	.L17
	cmpl	$1114111, %ecx
	jbe	.L35
.L17:
	movl	$-3, %eax
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	ret
.L12:
	.cfi_restore_state
	movl	$-1, %eax
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
.L34:
	.cfi_restore 3
	movl	%r10d, %eax
	ret
.L35:
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	leal	-55296(%rcx), %edx
	cmpl	$2047, %edx
	jbe	.L17
.L3:
	movl	%ecx, -4(%r11,%r10,4)
	leaq	1(%r10), %rdx
	cmpq	%rdi, %rax
	jnb	.L36
	movq	%rax, %rsi
	movq	%rdx, %r10
	leaq	1(%rax), %rax
	movzbl	(%r8,%rsi), %ecx
	movl	%ecx, %edx
	testb	%cl, %cl
	jns	.L3
	jmp	.L23
.L36:
	movl	%r10d, %eax
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
