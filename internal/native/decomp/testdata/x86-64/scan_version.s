	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"%d.%d.%hd-%15s"
.LC1:
	.string	"bad version: %s\n"
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align 8
.LC3:
	.string	"%s %d/%d/%d (%d of %d, %c, %.1f%%)"
	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r12
	.cfi_def_cfa_offset 16
	.cfi_offset 12, -16
	xorl	%eax, %eax
	xorl	%edx, %edx
	pushq	%rbp
	.cfi_def_cfa_offset 24
	.cfi_offset 6, -24
	movq	%rsi, %rbp
	leaq	.LC0(%rip), %rsi
	pushq	%rbx
	.cfi_def_cfa_offset 32
	.cfi_offset 3, -32
	movq	%rdi, %rbx
	subq	$32, %rsp
	.cfi_def_cfa_offset 64
	movw	%ax, 6(%rsp)
	leaq	16(%rsp), %r12
	leaq	12(%rsp), %rcx
	movabsq	$111516181427315, %rax
	movq	%rax, 16(%rsp)
	movq	%r12, %r9
	xorl	%eax, %eax
	leaq	6(%rsp), %r8
	movq	%rdx, 24(%rsp)
	leaq	8(%rsp), %rdx
	movl	$0, 12(%rsp)
	call	__isoc99_sscanf@PLT
	testl	%eax, %eax
	jle	.L6
	subq	$8, %rsp
	.cfi_def_cfa_offset 72
	pxor	%xmm0, %xmm0
	leaq	.LC3(%rip), %rsi
	movq	%rbp, %rdi
	movsbl	24(%rsp), %edx
	cvtsi2sdl	%eax, %xmm0
	mulsd	.LC2(%rip), %xmm0
	pushq	%rdx
	.cfi_def_cfa_offset 80
	movq	%r12, %rdx
	pushq	$4
	.cfi_def_cfa_offset 88
	pushq	%rax
	.cfi_def_cfa_offset 96
	movswl	38(%rsp), %r9d
	movl	$1, %eax
	movl	44(%rsp), %r8d
	movl	40(%rsp), %ecx
	call	sprintf@PLT
	addq	$32, %rsp
	.cfi_def_cfa_offset 64
.L1:
	addq	$32, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 32
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
.L6:
	.cfi_restore_state
	movq	stderr@GOTPCREL(%rip), %rax
	movq	%rbx, %rdx
	leaq	.LC1(%rip), %rsi
	movq	(%rax), %rdi
	xorl	%eax, %eax
	call	fprintf@PLT
	movl	$-1, %eax
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC2:
	.long	0
	.long	1077477376
	.section	.note.GNU-stack,"",@progbits
