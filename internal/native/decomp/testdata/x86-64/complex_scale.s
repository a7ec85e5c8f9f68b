	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movq	%xmm0, %rax
	movq	%xmm1, %rdx
	movdqa	%xmm0, %xmm2
	shrq	$32, %rax
	shrq	$32, %rdx
	movdqa	%xmm1, %xmm4
	movd	%eax, %xmm0
	movd	%edx, %xmm3
	leal	-1(%rdi), %eax
	testl	%edi, %edi
	jle	.L2
	.p2align 4,,10
	.p2align 3
.L3:
	movaps	%xmm2, %xmm1
	movaps	%xmm3, %xmm5
	movaps	%xmm4, %xmm2
	mulss	%xmm1, %xmm2
	mulss	%xmm0, %xmm5
	mulss	%xmm3, %xmm1
	mulss	%xmm4, %xmm0
	subss	%xmm5, %xmm2
	addss	%xmm1, %xmm0
	subl	$1, %eax
	jnb	.L3
.L2:
	movd	%xmm0, %eax
	movd	%xmm2, %edx
	salq	$32, %rax
	orq	%rax, %rdx
	movq	%rdx, %xmm0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
