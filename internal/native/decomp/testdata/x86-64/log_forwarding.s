	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"%u %s: "
	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushq	%r13
	.cfi_def_cfa_offset 16
	.cfi_offset 13, -16
	pushq	%r12
	.cfi_def_cfa_offset 24
	.cfi_offset 12, -24
	movq	%rsi, %r12
	pushq	%rbp
	.cfi_def_cfa_offset 32
	.cfi_offset 6, -32
	movq	%rdi, %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 40
	.cfi_offset 3, -40
	movq	%rcx, %rbx
	subq	$216, %rsp
	.cfi_def_cfa_offset 256
	movq	%r8, 64(%rsp)
	movq	%r9, 72(%rsp)
	testb	%al, %al
	je	.L3
	movaps	%xmm0, 80(%rsp)
	movaps	%xmm1, 96(%rsp)
	movaps	%xmm2, 112(%rsp)
	movaps	%xmm3, 128(%rsp)
	movaps	%xmm4, 144(%rsp)
	movaps	%xmm5, 160(%rsp)
	movaps	%xmm6, 176(%rsp)
	movaps	%xmm7, 192(%rsp)
.L3:
	movslq	%edx, %rax
	movl	%edx, %ecx
	movq	%r12, %rsi
	movq	%rbp, %rdi
	imulq	$1431655766, %rax, %rax
	sarl	$31, %ecx
	shrq	$32, %rax
	subl	%ecx, %eax
	leal	(%rax,%rax,2), %eax
	subl	%eax, %edx
	movl	count.0(%rip), %eax
	movslq	%edx, %rdx
	leal	1(%rax), %ecx
	leaq	names.1(%rip), %rax
	movq	(%rax,%rdx,8), %r8
	leaq	.LC0(%rip), %rdx
	xorl	%eax, %eax
	movl	%ecx, count.0(%rip)
	call	snprintf@PLT
	movq	%r12, %rsi
	leaq	8(%rsp), %rcx
	movq	%rbx, %rdx
	movl	%eax, %r13d
	leaq	256(%rsp), %rax
	movl	$32, 8(%rsp)
	movq	%rax, 16(%rsp)
	leaq	32(%rsp), %rax
	movq	%rax, 24(%rsp)
	movslq	%r13d, %rax
	leaq	0(%rbp,%rax), %rdi
	subq	%rax, %rsi
	movl	$48, 12(%rsp)
	call	vsnprintf@PLT
	addq	$216, %rsp
	.cfi_def_cfa_offset 40
	popq	%rbx
	.cfi_def_cfa_offset 32
	addl	%r13d, %eax
	popq	%rbp
	.cfi_def_cfa_offset 24
	popq	%r12
	.cfi_def_cfa_offset 16
	popq	%r13
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.local	count.0
	.comm	count.0,4,4
	.section	.rodata.str1.1
.LC1:
	.string	"debug"
.LC2:
	.string	"info"
.LC3:
	.string	"warning"
	.section	.data.rel.ro.local,"aw"
	.align 16
	.type	names.1, @object
	.size	names.1, 24
names.1:
	.quad	.LC1
	.quad	.LC2
	.quad	.LC3
	.section	.note.GNU-stack,"",@progbits
