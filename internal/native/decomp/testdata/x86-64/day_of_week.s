	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movl	%edx, %ecx
	xorl	%edx, %edx
	cmpb	$2, %sil
	movswl	%di, %edi
	setbe	%dl
	movl	%esi, %eax
	movdqa	.LC0(%rip), %xmm0
	movzbl	%cl, %ecx
	subl	%edx, %edi
	movzbl	%al, %eax
	leal	3(%rdi), %edx
	movslq	%edi, %rsi
	movaps	%xmm0, -56(%rsp)
	movdqa	.LC1(%rip), %xmm0
	cmovns	%edi, %edx
	imulq	$1374389535, %rsi, %rsi
	subl	$1, %eax
	movaps	%xmm0, -40(%rsp)
	movdqa	.LC2(%rip), %xmm0
	cltq
	sarl	$2, %edx
	addl	%edi, %edx
	movq	%rsi, %r10
	sarl	$31, %edi
	movaps	%xmm0, -24(%rsp)
	sarq	$37, %r10
	movl	%edi, %r8d
	sarq	$39, %rsi
	subl	%r10d, %r8d
	subl	%edi, %esi
	addl	%r8d, %edx
	addl	%esi, %edx
	addl	-56(%rsp,%rax,4), %edx
	addl	%ecx, %edx
	movslq	%edx, %rax
	movl	%edx, %ecx
	imulq	$-1840700269, %rax, %rax
	sarl	$31, %ecx
	shrq	$32, %rax
	addl	%edx, %eax
	sarl	$2, %eax
	subl	%ecx, %eax
	leal	0(,%rax,8), %ecx
	subl	%eax, %ecx
	movl	%edx, %eax
	subl	%ecx, %eax
	leal	7(%rax), %edx
	cmovs	%edx, %eax
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst16,"aM",@progbits,16
	.align 16
.LC0:
	.long	0
	.long	3
	.long	2
	.long	5
	.align 16
.LC1:
	.long	0
	.long	3
	.long	5
	.long	1
	.align 16
.LC2:
	.long	4
	.long	6
	.long	2
	.long	4
	.section	.note.GNU-stack,"",@progbits
