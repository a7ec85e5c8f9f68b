	.text
	.p2align 4
	.type	place, @function
place:
	.cfi_startproc
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	movl	$1, %r15d
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	subq	$8, %rsp
	.cfi_def_cfa_offset 64
	cmpl	%edi, %esi
	je	.L1
	movl	%edx, %ebx
	movl	%edi, %ebp
	movl	%esi, %r12d
	movl	%edx, %r14d
	orl	%ecx, %ebx
	movl	%ecx, %r13d
	xorl	%r15d, %r15d
	orl	%esi, %ebx
	notl	%ebx
	andl	%edi, %ebx
	je	.L1
.L3:
	movl	%ebx, %esi
	movl	%r13d, %ecx
	movl	%r14d, %edx
	movl	%ebp, %edi
	negl	%esi
	andl	%ebx, %esi
	orl	%esi, %ecx
	orl	%esi, %edx
	orl	%r12d, %esi
	shrl	%ecx
	addl	%edx, %edx
	call	place
	addl	%eax, %r15d
	leal	-1(%rbx), %eax
	andl	%eax, %ebx
	jne	.L3
.L1:
	addq	$8, %rsp
	.cfi_def_cfa_offset 56
	movl	%r15d, %eax
	popq	%rbx
	.cfi_def_cfa_offset 48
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
	.cfi_endproc
	.size	place, .-place
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	leal	-1(%rdi), %eax
	cmpl	$15, %eax
	ja	.L14
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	movl	$1, %r11d
	movl	%edi, %ecx
	movl	%edi, %r10d
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	sall	%cl, %r11d
	leal	1(%rdi), %ebx
	xorl	%r8d, %r8d
	subl	$1, %r11d
	sarl	%ebx
	xorl	%r9d, %r9d
	movl	$1, %ebp
	subq	$8, %rsp
	.cfi_def_cfa_offset 32
	.p2align 4,,10
	.p2align 3
.L13:
	movl	%r8d, %ecx
	movl	%ebp, %esi
	movl	$2, %edx
	movl	%r11d, %edi
	sall	%cl, %esi
	sall	%cl, %edx
	movl	%esi, %eax
	shrl	%eax
	movl	%eax, %ecx
	call	place
	leal	1(%r8,%r8), %ecx
	cmpl	%r10d, %ecx
	leal	(%rax,%rax), %edx
	cmovne	%edx, %eax
	addl	$1, %r8d
	addl	%eax, %r9d
	cmpl	%r8d, %ebx
	jne	.L13
	addq	$8, %rsp
	.cfi_def_cfa_offset 24
	movl	%r9d, %eax
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
.L14:
	.cfi_restore 3
	.cfi_restore 6
	movl	$-1, %eax
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
