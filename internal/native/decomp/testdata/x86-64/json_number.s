	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r12
	.cfi_def_cfa_offset 16
	.cfi_offset 12, -16
	pushq	%rbp
	.cfi_def_cfa_offset 24
	.cfi_offset 6, -24
	movq	%rdi, %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 32
	.cfi_offset 3, -32
	movq	%rsi, %rbx
	subq	$16, %rsp
	.cfi_def_cfa_offset 48
	movsd	.LC0(%rip), %xmm4
	movzbl	(%rdi), %eax
	movsd	%xmm4, (%rsp)
	cmpb	$45, %al
	jne	.L2
	movsd	.LC1(%rip), %xmm6
	movzbl	1(%rdi), %eax
	addq	$1, %rbp
	movsd	%xmm6, (%rsp)
.L2:
	cmpb	$48, %al
	je	.L26
	leal	-49(%rax), %edx
	cmpb	$8, %dl
	ja	.L18
	movsd	.LC3(%rip), %xmm3
	pxor	%xmm2, %xmm2
	.p2align 4,,10
	.p2align 3
.L6:
	mulsd	%xmm3, %xmm2
	subl	$48, %eax
	pxor	%xmm0, %xmm0
	addq	$1, %rbp
	movsbl	%al, %eax
	cvtsi2sdl	%eax, %xmm0
	movzbl	0(%rbp), %eax
	leal	-48(%rax), %edx
	addsd	%xmm0, %xmm2
	cmpb	$9, %dl
	jbe	.L6
	cmpb	$46, %al
	je	.L27
.L17:
	movsd	.LC3(%rip), %xmm3
	xorl	%esi, %esi
.L7:
	andl	$-33, %eax
	movq	%rbp, %r12
	cmpb	$69, %al
	jne	.L9
	movzbl	1(%rbp), %edi
	leal	-43(%rdi), %eax
	movl	%edi, %edx
	testb	$-3, %al
	je	.L10
	addq	$1, %r12
	movl	%edi, %eax
.L11:
	subl	$48, %edx
	cmpb	$9, %dl
	movl	$0, %edx
	ja	.L12
	.p2align 4,,10
	.p2align 3
.L13:
	subl	$48, %eax
	leal	(%rdx,%rdx,4), %edx
	addq	$1, %r12
	movsbl	%al, %eax
	leal	(%rax,%rdx,2), %edx
	movzbl	(%r12), %eax
	leal	-48(%rax), %ecx
	cmpb	$9, %cl
	jbe	.L13
.L12:
	movl	%edx, %eax
	negl	%eax
	cmpb	$45, %dil
	cmove	%eax, %edx
	addl	%edx, %esi
.L9:
	pxor	%xmm1, %xmm1
	movapd	%xmm3, %xmm0
	movsd	%xmm2, 8(%rsp)
	cvtsi2sdl	%esi, %xmm1
	call	pow@PLT
	movsd	8(%rsp), %xmm2
	mulsd	(%rsp), %xmm2
	movq	%r12, %rax
	mulsd	%xmm0, %xmm2
	movsd	%xmm2, (%rbx)
	addq	$16, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 32
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L26:
	.cfi_restore_state
	movzbl	1(%rbp), %eax
	pxor	%xmm2, %xmm2
	addq	$1, %rbp
	cmpb	$46, %al
	jne	.L17
.L27:
	movsd	%xmm2, 8(%rsp)
	call	__ctype_b_loc@PLT
	movzbl	1(%rbp), %ecx
	leaq	1(%rbp), %rdx
	movq	(%rax), %rdi
	movq	%rcx, %rax
	testb	$8, 1(%rdi,%rcx,2)
	je	.L18
	movsd	.LC3(%rip), %xmm3
	movsd	8(%rsp), %xmm2
	xorl	%esi, %esi
	.p2align 4,,10
	.p2align 3
.L8:
	movsbl	%al, %eax
	pxor	%xmm0, %xmm0
	movzbl	1(%rdx), %ecx
	addq	$1, %rdx
	mulsd	%xmm3, %xmm2
	subl	$48, %eax
	subl	$1, %esi
	cvtsi2sdl	%eax, %xmm0
	movq	%rcx, %rax
	addsd	%xmm0, %xmm2
	testb	$8, 1(%rdi,%rcx,2)
	jne	.L8
	movq	%rdx, %rbp
	jmp	.L7
	.p2align 4,,10
	.p2align 3
.L10:
	movzbl	2(%rbp), %eax
	addq	$2, %r12
	movl	%eax, %edx
	jmp	.L11
	.p2align 4,,10
	.p2align 3
.L18:
	addq	$16, %rsp
	.cfi_def_cfa_offset 32
	xorl	%r12d, %r12d
	movq	%r12, %rax
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC0:
	.long	0
	.long	1072693248
	.align 8
.LC1:
	.long	0
	.long	-1074790400
	.align 8
.LC3:
	.long	0
	.long	1076101120
	.section	.note.GNU-stack,"",@progbits
