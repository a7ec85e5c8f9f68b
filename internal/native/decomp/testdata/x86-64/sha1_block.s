	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	movq	%rdi, %r11
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	subq	$208, %rsp
	.cfi_def_cfa_offset 232
	movdqu	(%rsi), %xmm4
	movdqu	(%rdi), %xmm3
	movdqu	16(%rsi), %xmm6
	movdqu	32(%rsi), %xmm2
	leaq	-68(%rsp), %rax
	leaq	188(%rsp), %rdx
	movdqu	48(%rsi), %xmm0
	movl	4(%rdi), %r10d
	movd	%xmm3, %r9d
	movdqa	.LC0(%rip), %xmm1
	movl	8(%rdi), %r8d
	movl	16(%r11), %ebx
	movl	12(%rdi), %edi
	movdqa	%xmm1, %xmm5
	movdqa	%xmm1, %xmm7
	pand	%xmm6, %xmm7
	psrlw	$8, %xmm6
	pand	%xmm4, %xmm5
	psrlw	$8, %xmm4
	packuswb	%xmm7, %xmm5
	movdqa	%xmm1, %xmm7
	packuswb	%xmm6, %xmm4
	movdqa	%xmm1, %xmm6
	pand	%xmm0, %xmm7
	pand	%xmm2, %xmm6
	psrlw	$8, %xmm0
	psrlw	$8, %xmm2
	packuswb	%xmm7, %xmm6
	movdqa	%xmm1, %xmm7
	packuswb	%xmm0, %xmm2
	movdqa	%xmm1, %xmm0
	pand	%xmm6, %xmm7
	pand	%xmm5, %xmm0
	psrlw	$8, %xmm6
	packuswb	%xmm7, %xmm0
	psrlw	$8, %xmm5
	movdqa	%xmm1, %xmm7
	pand	%xmm4, %xmm7
	pand	%xmm2, %xmm1
	packuswb	%xmm6, %xmm5
	packuswb	%xmm1, %xmm7
	psrlw	$8, %xmm2
	pxor	%xmm1, %xmm1
	psrlw	$8, %xmm4
	movdqa	%xmm7, %xmm10
	movdqa	%xmm5, %xmm9
	packuswb	%xmm2, %xmm4
	movdqa	%xmm0, %xmm2
	punpcklbw	%xmm1, %xmm10
	punpcklbw	%xmm1, %xmm2
	movdqa	%xmm4, %xmm8
	pxor	%xmm6, %xmm6
	punpckhbw	%xmm1, %xmm0
	punpckhbw	%xmm1, %xmm7
	punpcklbw	%xmm1, %xmm8
	punpckhbw	%xmm1, %xmm4
	punpcklbw	%xmm1, %xmm9
	punpckhbw	%xmm1, %xmm5
	movdqa	%xmm10, %xmm11
	movdqa	%xmm2, %xmm1
	punpckhwd	%xmm6, %xmm10
	punpcklwd	%xmm6, %xmm1
	punpcklwd	%xmm6, %xmm11
	punpckhwd	%xmm6, %xmm2
	psllw	$8, %xmm9
	pslld	$16, %xmm11
	pslld	$24, %xmm1
	pslld	$16, %xmm10
	movdqa	%xmm9, %xmm12
	por	%xmm11, %xmm1
	punpckhwd	%xmm6, %xmm9
	movdqa	%xmm8, %xmm11
	pslld	$24, %xmm2
	punpckhwd	%xmm6, %xmm8
	punpcklwd	%xmm6, %xmm12
	por	%xmm9, %xmm8
	por	%xmm10, %xmm2
	movdqa	%xmm7, %xmm9
	por	%xmm8, %xmm2
	movdqa	%xmm0, %xmm8
	punpcklwd	%xmm6, %xmm9
	punpcklwd	%xmm6, %xmm8
	psllw	$8, %xmm5
	punpckhwd	%xmm6, %xmm0
	movaps	%xmm2, -104(%rsp)
	pslld	$16, %xmm9
	pslld	$24, %xmm8
	movdqa	%xmm5, %xmm10
	por	%xmm9, %xmm8
	punpckhwd	%xmm6, %xmm7
	movdqa	%xmm4, %xmm9
	punpcklwd	%xmm6, %xmm11
	punpcklwd	%xmm6, %xmm10
	punpcklwd	%xmm6, %xmm9
	pslld	$24, %xmm0
	pslld	$16, %xmm7
	punpckhwd	%xmm6, %xmm5
	punpckhwd	%xmm6, %xmm4
	por	%xmm12, %xmm11
	por	%xmm10, %xmm9
	por	%xmm7, %xmm0
	por	%xmm5, %xmm4
	por	%xmm11, %xmm1
	por	%xmm9, %xmm8
	por	%xmm4, %xmm0
	movaps	%xmm1, -120(%rsp)
	movq	%xmm2, %rcx
	movaps	%xmm8, -88(%rsp)
	psrldq	$8, %xmm1
	psrldq	$8, %xmm2
	movaps	%xmm0, -72(%rsp)
	.p2align 4,,10
	.p2align 3
.L2:
	movq	(%rax), %xmm0
	movq	-52(%rax), %xmm4
	movq	%xmm2, %rsi
	addq	$8, %rax
	movq	-28(%rax), %xmm2
	pxor	%xmm4, %xmm1
	pxor	%xmm2, %xmm0
	pxor	%xmm1, %xmm0
	movdqa	%xmm0, %xmm1
	pslld	$1, %xmm0
	psrld	$31, %xmm1
	por	%xmm1, %xmm0
	movq	%rcx, %xmm1
	movq	%rsi, %rcx
	movq	%xmm0, 4(%rax)
	cmpq	%rax, %rdx
	jne	.L2
	movl	%ebx, %esi
	xorl	%ecx, %ecx
	leaq	-120(%rsp), %rbp
	jmp	.L7
	.p2align 4,,10
	.p2align 3
.L14:
	xorl	%r8d, %edx
	xorl	%r10d, %edx
	addl	$1859775393, %edx
.L4:
	movl	%r9d, %eax
	roll	$5, %eax
	addl	0(%rbp,%rcx,4), %eax
	addq	$1, %rcx
	addl	%edx, %eax
	movl	%r10d, %edx
	movl	%r9d, %r10d
	addl	%esi, %eax
	rorl	$2, %edx
	movl	%edi, %esi
	cmpq	$80, %rcx
	je	.L12
	movl	%r8d, %edi
	movl	%eax, %r9d
	movl	%edx, %r8d
.L7:
	movl	%edi, %edx
	cmpq	$19, %rcx
	jbe	.L13
	cmpq	$39, %rcx
	jbe	.L14
	cmpq	$59, %rcx
	ja	.L6
	orl	%r8d, %edx
	movl	%edi, %eax
	andl	%r10d, %edx
	andl	%r8d, %eax
	orl	%eax, %edx
	subl	$1894007588, %edx
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L13:
	xorl	%r8d, %edx
	andl	%r10d, %edx
	xorl	%edi, %edx
	addl	$1518500249, %edx
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L6:
	xorl	%r8d, %edx
	xorl	%r10d, %edx
	subl	$899497514, %edx
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L12:
	movd	%r8d, %xmm5
	movd	%edx, %xmm1
	movd	%eax, %xmm0
	addl	%edi, %ebx
	punpckldq	%xmm5, %xmm1
	movd	%r9d, %xmm5
	movl	%ebx, 16(%r11)
	punpckldq	%xmm5, %xmm0
	punpcklqdq	%xmm1, %xmm0
	paddd	%xmm3, %xmm0
	movups	%xmm0, (%r11)
	addq	$208, %rsp
	.cfi_def_cfa_offset 24
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst16,"aM",@progbits,16
	.align 16
.LC0:
	.value	255
	.value	255
	.value	255
	.value	255
	.value	255
	.value	255
	.value	255
	.value	255
	.section	.note.GNU-stack,"",@progbits
