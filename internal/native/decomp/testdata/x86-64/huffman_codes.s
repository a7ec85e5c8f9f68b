	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r12
	.cfi_def_cfa_offset 16
	.cfi_offset 12, -16
	pxor	%xmm0, %xmm0
	movslq	%esi, %r11
	movq	%rdi, %r8
	pushq	%rbp
	.cfi_def_cfa_offset 24
	.cfi_offset 6, -24
	movq	%rdx, %r9
	pushq	%rbx
	.cfi_def_cfa_offset 32
	.cfi_offset 3, -32
	movaps	%xmm0, -64(%rsp)
	movaps	%xmm0, -48(%rsp)
	testl	%r11d, %r11d
	jle	.L12
	movslq	%r11d, %rcx
	movq	%rdi, %rax
	addq	%rdi, %rcx
	.p2align 4,,10
	.p2align 3
.L3:
	movzbl	(%rax), %edx
	addq	$1, %rax
	addw	$1, -64(%rsp,%rdx,2)
	cmpq	%rcx, %rax
	jne	.L3
	movzwl	-62(%rsp), %eax
	xorl	%edx, %edx
	movl	$2, %edi
	movw	%dx, -64(%rsp)
	subl	%eax, %edi
	js	.L4
.L2:
	movzwl	-62(%rsp), %ebx
	xorl	%edx, %edx
	xorl	%ecx, %ecx
	xorl	%eax, %eax
	leaq	-30(%rsp), %rbp
	leaq	-60(%rsp), %r12
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L7:
	movzwl	(%r12,%rdx), %esi
	addl	%edi, %edi
	addq	$2, %rdx
	movzwl	%bx, %ecx
	subl	%esi, %edi
	js	.L4
	movl	%esi, %ebx
.L5:
	addl	%ecx, %eax
	addl	%eax, %eax
	movw	%ax, 0(%rbp,%rdx)
	cmpq	$28, %rdx
	jne	.L7
	testl	%r11d, %r11d
	jle	.L1
	xorl	%r10d, %r10d
	.p2align 4,,10
	.p2align 3
.L11:
	movzbl	(%r8,%r10), %edx
	xorl	%eax, %eax
	testb	%dl, %dl
	je	.L9
	movzbl	%dl, %eax
	movzbl	%dl, %ecx
	movzwl	-32(%rsp,%rax,2), %edx
	leal	1(%rdx), %esi
	movw	%si, -32(%rsp,%rax,2)
	xorl	%eax, %eax
	.p2align 4,,10
	.p2align 3
.L10:
	movl	%edx, %esi
	addl	%eax, %eax
	shrl	%edx
	andl	$1, %esi
	orl	%esi, %eax
	subl	$1, %ecx
	jne	.L10
.L9:
	movw	%ax, (%r9,%r10,2)
	addq	$1, %r10
	cmpq	%r11, %r10
	jne	.L11
.L1:
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 24
	movl	%edi, %eax
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L4:
	.cfi_restore_state
	movl	$-1, %edi
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	movl	%edi, %eax
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
.L12:
	.cfi_restore_state
	movl	$2, %edi
	jmp	.L2
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
