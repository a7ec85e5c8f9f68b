	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"%03d [%s] %s\n"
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
	pushq	%rbx
	.cfi_def_cfa_offset 32
	.cfi_offset 3, -32
	movslq	%edi, %rbx
	subq	$256, %rsp
	.cfi_def_cfa_offset 288
	movq	%rdx, 96(%rsp)
	movq	%rcx, 104(%rsp)
	movq	%r8, 112(%rsp)
	movq	%r9, 120(%rsp)
	testb	%al, %al
	je	.L7
	movaps	%xmm0, 128(%rsp)
	movaps	%xmm1, 144(%rsp)
	movaps	%xmm2, 160(%rsp)
	movaps	%xmm3, 176(%rsp)
	movaps	%xmm4, 192(%rsp)
	movaps	%xmm5, 208(%rsp)
	movaps	%xmm6, 224(%rsp)
	movaps	%xmm7, 240(%rsp)
.L7:
	cmpl	%ebx, threshold(%rip)
	jg	.L6
	cmpl	$3, %ebx
	jle	.L10
.L6:
	addq	$256, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 32
	xorl	%ebp, %ebp
	movl	%ebp, %eax
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L10:
	.cfi_restore_state
	leaq	288(%rsp), %rax
	leaq	32(%rsp), %r12
	movq	%rsi, %rdx
	movl	$48, %esi
	movq	%rax, 16(%rsp)
	leaq	8(%rsp), %rcx
	movq	%r12, %rdi
	leaq	80(%rsp), %rax
	movl	$16, 8(%rsp)
	movl	$48, 12(%rsp)
	movq	%rax, 24(%rsp)
	call	vsnprintf@PLT
	movl	%eax, %ebp
	cmpl	$47, %eax
	jg	.L11
.L4:
	cmpl	$3, %ebx
	jne	.L5
	movl	$0, threshold(%rip)
.L5:
	leaq	names.0(%rip), %rax
	movq	%r12, %r8
	leaq	.LC0(%rip), %rsi
	movq	(%rax,%rbx,8), %rcx
	movl	lines(%rip), %eax
	leal	1(%rax), %edx
	movq	stdout@GOTPCREL(%rip), %rax
	movl	%edx, lines(%rip)
	movq	(%rax), %rdi
	xorl	%eax, %eax
	call	fprintf@PLT
	addq	$256, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 32
	movl	%ebp, %eax
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L11:
	.cfi_restore_state
	movl	$3026478, 76(%rsp)
	jmp	.L4
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.str1.1
.LC1:
	.string	"debug"
.LC2:
	.string	"info"
.LC3:
	.string	"warning"
.LC4:
	.string	"error"
	.section	.data.rel.ro.local,"aw"
	.align 32
	.type	names.0, @object
	.size	names.0, 32
names.0:
	.quad	.LC1
	.quad	.LC2
	.quad	.LC3
	.quad	.LC4
	.local	lines
	.comm	lines,4,4
	.data
	.align 4
	.type	threshold, @object
	.size	threshold, 4
threshold:
	.long	1
	.section	.note.GNU-stack,"",@progbits
