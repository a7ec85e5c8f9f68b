	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movaps	%xmm0, %xmm3
	divss	.LC0(%rip), %xmm3
	cvttss2sil	%xmm3, %eax
	pxor	%xmm3, %xmm3
	imull	$360, %eax, %eax
	cvtsi2ssl	%eax, %xmm3
	subss	%xmm3, %xmm0
	pxor	%xmm3, %xmm3
	divss	.LC1(%rip), %xmm0
	comiss	%xmm0, %xmm3
	jbe	.L2
	addss	.LC3(%rip), %xmm0
.L2:
	cvttss2sil	%xmm0, %edx
	mulss	.LC4(%rip), %xmm2
	pxor	%xmm3, %xmm3
	cvtsi2ssl	%edx, %xmm3
	cvttss2sil	%xmm2, %r8d
	subss	%xmm3, %xmm0
	movss	.LC5(%rip), %xmm3
	movl	%r8d, %edi
	movaps	%xmm3, %xmm4
	subss	%xmm1, %xmm4
	movaps	%xmm0, %xmm5
	mulss	%xmm1, %xmm5
	mulss	%xmm2, %xmm4
	cvttss2sil	%xmm4, %r9d
	movaps	%xmm3, %xmm4
	subss	%xmm5, %xmm4
	mulss	%xmm2, %xmm4
	movzbl	%r9b, %eax
	cvttss2sil	%xmm4, %r11d
	movaps	%xmm3, %xmm4
	subss	%xmm0, %xmm4
	movaps	%xmm4, %xmm0
	mulss	%xmm1, %xmm0
	subss	%xmm0, %xmm3
	mulss	%xmm2, %xmm3
	cvttss2sil	%xmm3, %r10d
	movl	%r10d, %esi
	cmpl	$4, %edx
	ja	.L4
	leaq	.L6(%rip), %rcx
	movl	%edx, %edx
	movslq	(%rcx,%rdx,4), %rdx
	addq	%rcx, %rdx
	jmp	*%rdx
	.section	.rodata
	.align 4
	.align 4
.L6:
	.long	.L10-.L6
	.long	.L9-.L6
	.long	.L8-.L6
	.long	.L7-.L6
	.long	.L5-.L6
	.text
	.p2align 4,,10
	.p2align 3
.L9:
	movl	%r8d, %esi
	movl	%r11d, %edi
.L10:
	movb	%dil, -3(%rsp)
	salq	$16, %rax
	movb	%sil, -2(%rsp)
	movzwl	-3(%rsp), %edx
	orl	%edx, %eax
	ret
	.p2align 4,,10
	.p2align 3
.L5:
	movzbl	%r8b, %eax
	movl	%r10d, %edi
	movl	%r9d, %esi
	jmp	.L10
	.p2align 4,,10
	.p2align 3
.L8:
	movzbl	%r10b, %eax
	movl	%r8d, %esi
	movl	%r9d, %edi
	jmp	.L10
	.p2align 4,,10
	.p2align 3
.L7:
	movl	%r11d, %esi
	movzbl	%r8b, %eax
	movl	%r9d, %edi
	jmp	.L10
.L4:
	movl	%r9d, %esi
	movzbl	%r11b, %eax
	jmp	.L10
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst4,"aM",@progbits,4
	.align 4
.LC0:
	.long	1135869952
	.align 4
.LC1:
	.long	1114636288
	.align 4
.LC3:
	.long	1086324736
	.align 4
.LC4:
	.long	1132396544
	.align 4
.LC5:
	.long	1065353216
	.section	.note.GNU-stack,"",@progbits
