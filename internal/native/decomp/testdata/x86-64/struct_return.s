	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movabsq	$1749024623285053783, %rax
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movq	%rdi, %r9
	imulq	%rsi
	movq	%rsi, %rax
	sarq	$63, %rax
	sarq	$13, %rdx
	movq	%rdx, %rcx
	subq	%rax, %rcx
	imulq	$86400, %rcx, %rax
	subq	%rax, %rsi
	jns	.L2
	addq	$86400, %rsi
	subq	$1, %rcx
.L2:
	movq	%rcx, %rax
	movq	%rcx, %r8
	movl	$3435973837, %ebx
	movq	%rsi, 16(%r9)
	movabsq	$5270498306774157605, %rdi
	imulq	%rdi
	movq	%rcx, %rax
	addq	$719468, %rcx
	sarq	$63, %rax
	sarq	%rdx
	subq	%rax, %rdx
	leaq	0(,%rdx,8), %rax
	subq	%rdx, %rax
	subq	%rax, %r8
	addq	$11, %r8
	movq	%r8, %rax
	movq	%r8, %r11
	imulq	%rdi
	movq	%r8, %rax
	sarq	$63, %rax
	movq	%rdx, %rdi
	sarq	%rdi
	subq	%rax, %rdi
	leaq	0(,%rdi,8), %rax
	subq	%rdi, %rax
	subq	%rax, %r11
	movabsq	$4137408090565272301, %rax
	imulq	%rcx
	movq	%rcx, %rax
	movd	%r11d, %xmm2
	sarq	$63, %rax
	sarq	$15, %rdx
	subq	%rax, %rdx
	imull	$146097, %edx, %eax
	subl	%eax, %ecx
	movl	%ecx, %edi
	movl	%ecx, %eax
	shrl	$2, %edi
	shrl	$4, %eax
	imulq	$963321983, %rdi, %r8
	imulq	$1506180313, %rdi, %rdi
	imulq	$7525953, %rax, %rax
	shrq	$43, %r8
	addl	%ecx, %r8d
	shrq	$39, %rdi
	subl	%edi, %r8d
	shrq	$36, %rax
	subl	%eax, %r8d
	movl	%r8d, %edi
	movl	%r8d, %r10d
	imulq	$1729753953, %rdi, %rax
	shrq	$32, %rax
	shrl	$2, %r8d
	subl	%eax, %r10d
	imulq	$1506180313, %r8, %r8
	shrl	%r10d
	addl	%eax, %r10d
	movl	$3855821599, %eax
	imulq	%rax, %rdi
	shrl	$8, %r10d
	shrq	$39, %r8
	imull	$365, %r10d, %eax
	shrq	$47, %rdi
	addl	%edi, %ecx
	subl	%r8d, %ecx
	subl	%eax, %ecx
	movl	$3593175255, %eax
	leal	2(%rcx,%rcx,4), %edi
	addl	$1, %ecx
	movq	%rdi, %r8
	imulq	%rax, %rdi
	shrq	$39, %rdi
	imull	$153, %edi, %eax
	addl	$2, %eax
	imulq	%rbx, %rax
	popq	%rbx
	.cfi_def_cfa_offset 8
	shrq	$34, %rax
	subl	%eax, %ecx
	leal	3(%rdi), %eax
	subl	$9, %edi
	cmpl	$1529, %r8d
	cmovbe	%eax, %edi
	imull	$400, %edx, %edx
	movd	%ecx, %xmm0
	xorl	%eax, %eax
	punpckldq	%xmm2, %xmm0
	movd	%edi, %xmm3
	addl	%r10d, %edx
	cmpl	$2, %edi
	setle	%al
	addl	%edx, %eax
	movd	%eax, %xmm1
	movq	%r9, %rax
	punpckldq	%xmm3, %xmm1
	punpcklqdq	%xmm0, %xmm1
	movups	%xmm1, (%r9)
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
