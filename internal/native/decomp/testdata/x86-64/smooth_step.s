	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movaps	%xmm1, %xmm5
	movl	%edi, %ebx
	subq	$16, %rsp
	.cfi_def_cfa_offset 32
	movss	%xmm0, 8(%rsp)
	subss	%xmm1, %xmm0
	movaps	%xmm2, %xmm1
	subss	%xmm5, %xmm1
	movss	%xmm2, 4(%rsp)
	movss	%xmm5, 12(%rsp)
	divss	%xmm1, %xmm0
	pxor	%xmm1, %xmm1
	call	fmaxf@PLT
	movss	.LC1(%rip), %xmm1
	call	fminf@PLT
	movss	.LC2(%rip), %xmm4
	testb	%bl, %bl
	movss	8(%rsp), %xmm3
	movaps	%xmm0, %xmm1
	movss	4(%rsp), %xmm2
	addss	%xmm0, %xmm1
	mulss	%xmm0, %xmm0
	subss	%xmm1, %xmm4
	mulss	%xmm4, %xmm0
	movss	.LC3(%rip), %xmm4
	movaps	%xmm4, %xmm1
	andps	%xmm4, %xmm3
	andnps	%xmm0, %xmm1
	orps	%xmm3, %xmm1
	movaps	%xmm1, %xmm0
	js	.L7
	movss	.LC7(%rip), %xmm3
	movss	.LC5(%rip), %xmm4
	movaps	%xmm2, %xmm1
	andps	%xmm3, %xmm1
	ucomiss	%xmm1, %xmm4
	ja	.L8
.L3:
	mulss	.LC6(%rip), %xmm2
	addq	$16, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	popq	%rbx
	.cfi_def_cfa_offset 8
	addss	%xmm2, %xmm0
	ret
	.p2align 4,,10
	.p2align 3
.L8:
	.cfi_restore_state
	cvttss2sil	%xmm2, %eax
	pxor	%xmm1, %xmm1
	movss	.LC1(%rip), %xmm5
	andnps	%xmm2, %xmm3
	cvtsi2ssl	%eax, %xmm1
	movaps	%xmm1, %xmm4
	cmpnless	%xmm2, %xmm4
	andps	%xmm5, %xmm4
	subss	%xmm4, %xmm1
	movaps	%xmm1, %xmm2
	orps	%xmm3, %xmm2
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L7:
	movss	12(%rsp), %xmm5
	orps	%xmm4, %xmm5
	movaps	%xmm5, %xmm2
	jmp	.L3
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst4,"aM",@progbits,4
	.align 4
.LC1:
	.long	1065353216
	.align 4
.LC2:
	.long	1077936128
	.section	.rodata.cst16,"aM",@progbits,16
	.align 16
.LC3:
	.long	-2147483648
	.long	0
	.long	0
	.long	0
	.section	.rodata.cst4
	.align 4
.LC5:
	.long	1258291200
	.align 4
.LC6:
	.long	1048576000
	.align 4
.LC7:
	.long	2147483647
	.section	.note.GNU-stack,"",@progbits
