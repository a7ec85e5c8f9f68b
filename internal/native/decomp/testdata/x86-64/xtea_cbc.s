	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movq	%rcx, %rax
	movq	%rsi, %r9
	shrq	$32, %rax
	testq	%rsi, %rsi
	je	.L11
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movq	%rdi, %r8
	movq	%rdx, %r10
	movq	%rax, %rsi
	xorl	%r11d, %r11d
	.p2align 4,,10
	.p2align 3
.L4:
	xorl	(%r8,%r11,8), %esi
	xorl	4(%r8,%r11,8), %ecx
	xorl	%eax, %eax
	.p2align 4,,10
	.p2align 3
.L3:
	movl	%eax, %edx
	movl	%ecx, %ebx
	andl	$3, %edx
	shrl	$5, %ebx
	movl	(%r10,%rdx,4), %edi
	movl	%ecx, %edx
	sall	$4, %edx
	xorl	%ebx, %edx
	addl	%eax, %edi
	subl	$1640531527, %eax
	addl	%ecx, %edx
	xorl	%edi, %edx
	addl	%edx, %esi
	movl	%eax, %edx
	shrl	$11, %edx
	movl	%esi, %ebx
	andl	$3, %edx
	shrl	$5, %ebx
	movl	(%r10,%rdx,4), %edi
	movl	%esi, %edx
	sall	$4, %edx
	xorl	%ebx, %edx
	addl	%eax, %edi
	addl	%esi, %edx
	xorl	%edi, %edx
	addl	%edx, %ecx
	cmpl	$-957401312, %eax
	jne	.L3
	movl	%esi, (%r8,%r11,8)
	movl	%ecx, 4(%r8,%r11,8)
	addq	$1, %r11
	cmpq	%r11, %r9
	jne	.L4
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
.L11:
	.cfi_restore 3
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
