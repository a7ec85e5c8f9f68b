	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	testq	%rsi, %rsi
	je	.L5
	movq	%rdx, -16(%rsp)
	fildq	-16(%rsp)
	testq	%rdx, %rdx
	jns	.L3
	fadds	.LC2(%rip)
.L3:
	fldz
	leaq	(%rdi,%rsi,8), %rax
	.p2align 4,,10
	.p2align 3
.L4:
	fld	%st(1)
	fmull	(%rdi)
	addq	$8, %rdi
	faddp	%st, %st(1)
	cmpq	%rdi, %rax
	jne	.L4
	fstp	%st(1)
	movq	%rsi, -16(%rsp)
	fildq	-16(%rsp)
	fdivrp	%st, %st(1)
	fstpl	-16(%rsp)
	movsd	-16(%rsp), %xmm0
	ret
	.p2align 4,,10
	.p2align 3
.L5:
	movsd	.LC1(%rip), %xmm0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC1:
	.long	0
	.long	2146959360
	.section	.rodata.cst4,"aM",@progbits,4
	.align 4
.LC2:
	.long	1602224128
	.section	.note.GNU-stack,"",@progbits
