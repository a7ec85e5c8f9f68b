	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	testl	%esi, %esi
	jle	.L31
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	movq	.LC0(%rip), %xmm3
	movq	%rdi, %r8
	movl	%esi, %ecx
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	movsd	.LC1(%rip), %xmm5
	movq	%rdx, %rax
	xorl	%r14d, %r14d
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	leal	-1(%rsi), %r13d
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	leaq	40(%rdi), %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	movq	%rdi, %rbx
	xorl	%edi, %edi
	leaq	80(%rbx), %r12
	.p2align 4,,10
	.p2align 3
.L14:
	leal	1(%r14), %r11d
	movsd	(%r8), %xmm4
	leaq	-40(%rbp), %r9
	cmpl	%r11d, %ecx
	jle	.L4
	movq	%rbp, %rdx
	movl	%r11d, %r10d
	movl	%r14d, %r15d
	jmp	.L6
	.p2align 4,,10
	.p2align 3
.L32:
	movslq	%r15d, %rsi
	addl	$1, %r10d
	movapd	%xmm2, %xmm0
	addq	$40, %rdx
	leaq	(%rsi,%rsi,4), %rsi
	leaq	(%rbx,%rsi,8), %rsi
	cmpl	%r10d, %ecx
	je	.L7
.L6:
	movsd	(%rdx,%rdi,8), %xmm1
	movapd	%xmm4, %xmm2
	movq	%rdx, %rsi
	andpd	%xmm3, %xmm2
	movapd	%xmm1, %xmm0
	andpd	%xmm3, %xmm0
	comisd	%xmm2, %xmm0
	jbe	.L32
	movl	%r10d, %r15d
	addl	$1, %r10d
	movapd	%xmm1, %xmm4
	addq	$40, %rdx
	cmpl	%r10d, %ecx
	jne	.L6
.L7:
	comisd	%xmm0, %xmm5
	ja	.L20
.L33:
	movl	%edi, %r10d
	cmpl	%edi, %ecx
	jl	.L8
	movq	%rdi, %rdx
	.p2align 4,,10
	.p2align 3
.L9:
	movsd	(%r9,%rdx,8), %xmm0
	movsd	(%rsi,%rdx,8), %xmm1
	movsd	%xmm1, (%r9,%rdx,8)
	movsd	%xmm0, (%rsi,%rdx,8)
	addq	$1, %rdx
	cmpl	%edx, %ecx
	jge	.L9
.L8:
	cmpl	%r11d, %ecx
	je	.L10
	movl	%r13d, %edx
	movq	%rbp, %rsi
	subl	%r11d, %edx
	addq	%rdi, %rdx
	leaq	(%rdx,%rdx,4), %rdx
	leaq	(%r12,%rdx,8), %r14
	.p2align 4,,10
	.p2align 3
.L13:
	movsd	(%rsi,%rdi,8), %xmm2
	divsd	(%r8), %xmm2
	cmpl	%r10d, %ecx
	jl	.L11
	movq	%rdi, %rdx
	.p2align 4,,10
	.p2align 3
.L12:
	movsd	(%r9,%rdx,8), %xmm1
	movsd	(%rsi,%rdx,8), %xmm0
	mulsd	%xmm2, %xmm1
	subsd	%xmm1, %xmm0
	movsd	%xmm0, (%rsi,%rdx,8)
	addq	$1, %rdx
	cmpl	%edx, %ecx
	jge	.L12
.L11:
	addq	$40, %rsi
	cmpq	%r14, %rsi
	jne	.L13
	addq	$1, %rdi
	addq	$48, %r8
	addq	$40, %rbp
	movslq	%r11d, %r14
	jmp	.L14
.L4:
	andpd	%xmm3, %xmm4
	movq	%r9, %rsi
	movapd	%xmm4, %xmm0
	comisd	%xmm0, %xmm5
	jbe	.L33
.L20:
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 48
	xorl	%eax, %eax
	popq	%rbp
	.cfi_def_cfa_offset 40
	popq	%r12
	.cfi_def_cfa_offset 32
	popq	%r13
	.cfi_def_cfa_offset 24
	popq	%r14
	.cfi_def_cfa_offset 16
	popq	%r15
	.cfi_def_cfa_offset 8
	ret
.L10:
	.cfi_restore_state
	movslq	%r11d, %r9
	leaq	(%r14,%r14,4), %rdx
	leaq	(%rax,%r14,8), %r8
	movl	%r11d, %esi
	leaq	(%r9,%r9,2), %rdi
	leaq	(%rbx,%rdx,8), %rcx
	salq	$4, %rdi
	addq	%rbx, %rdi
.L17:
	movsd	(%rcx,%r9,8), %xmm1
	cmpl	%r11d, %esi
	jge	.L15
	movl	%esi, %edx
	.p2align 4,,10
	.p2align 3
.L16:
	movsd	(%rcx,%rdx,8), %xmm0
	mulsd	(%rax,%rdx,8), %xmm0
	addq	$1, %rdx
	subsd	%xmm0, %xmm1
	cmpl	%edx, %r11d
	jg	.L16
.L15:
	divsd	-48(%rdi), %xmm1
	subq	$8, %r8
	movsd	%xmm1, 8(%r8)
	subq	$48, %rdi
	subq	$40, %rcx
	subl	$1, %esi
	jne	.L17
	popq	%rbx
	.cfi_def_cfa_offset 48
	movl	$1, %eax
	popq	%rbp
	.cfi_def_cfa_offset 40
	popq	%r12
	.cfi_def_cfa_offset 32
	popq	%r13
	.cfi_def_cfa_offset 24
	popq	%r14
	.cfi_def_cfa_offset 16
	popq	%r15
	.cfi_def_cfa_offset 8
	ret
.L31:
	.cfi_restore 3
	.cfi_restore 6
	.cfi_restore 12
	.cfi_restore 13
	.cfi_restore 14
	.cfi_restore 15
	movl	$1, %eax
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst16,"aM",@progbits,16
	.align 16
.LC0:
	.long	-1
	.long	2147483647
	.long	0
	.long	0
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC1:
	.long	-400107883
	.long	1041313291
	.section	.note.GNU-stack,"",@progbits
