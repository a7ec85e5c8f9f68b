	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movq	%rsi, %rdx
	movl	%edi, %esi
	movl	%edi, %r8d
	movl	%edi, %ecx
	movzbl	(%rdx), %eax
	andl	$127, %esi
	shrl	$7, %r8d
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	sarl	$20, %ecx
	movl	%r8d, %r9d
	andl	$-128, %eax
	andl	$31, %r9d
	orl	%esi, %eax
	movl	%r8d, %esi
	movb	%al, (%rdx)
	movzwl	(%rdx), %eax
	andl	$31, %esi
	sall	$7, %esi
	andw	$-3969, %ax
	orl	%esi, %eax
	movw	%ax, (%rdx)
	movl	%edi, %eax
	shrl	$15, %eax
	movl	%eax, %r10d
	andl	$31, %eax
	sall	$12, %eax
	andl	$31, %r10d
	movl	%eax, %esi
	movl	(%rdx), %eax
	andl	$-126977, %eax
	orl	%esi, %eax
	movl	%ecx, %esi
	movl	%eax, %edi
	andw	$4095, %si
	movl	%eax, (%rdx)
	andl	$127, %eax
	shrl	$16, %edi
	addl	%esi, %esi
	movl	%edi, %ebx
	andw	$-8191, %bx
	orl	%esi, %ebx
	cmpb	$103, %al
	sete	%dil
	movw	%bx, 2(%rdx)
	movzbl	%bh, %esi
	sall	$6, %edi
	cmpb	$3, %al
	sete	%bl
	andl	$31, %esi
	sall	$5, %ebx
	orb	%bl, %dil
	setne	%bl
	cmpb	$19, %al
	sete	%al
	orl	%eax, %ebx
	movl	%esi, %eax
	xorl	%esi, %esi
	sall	$7, %ebx
	orl	%edi, %eax
	orl	%ebx, %eax
	movb	%al, 3(%rdx)
	testb	%al, %al
	jns	.L1
	movl	%ecx, %r11d
	testb	$64, %al
	je	.L3
	movzwl	2(%rdx), %eax
	andw	$4094, %cx
	andl	$-2, %r11d
	addl	%ecx, %ecx
	andw	$-8191, %ax
	orl	%ecx, %eax
	movw	%ax, 2(%rdx)
.L3:
	cmpb	%r10b, %r9b
	je	.L12
.L4:
	movswl	%r11w, %r11d
	andl	$31, %r8d
	leal	(%r8,%r11,2), %esi
.L1:
	movl	%esi, %eax
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L12:
	.cfi_restore_state
	movl	(%rdx), %eax
	addl	$1, %r9d
	andl	$31, %r9d
	sall	$12, %r9d
	andl	$-126977, %eax
	orl	%r9d, %eax
	movl	%eax, (%rdx)
	jmp	.L4
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
