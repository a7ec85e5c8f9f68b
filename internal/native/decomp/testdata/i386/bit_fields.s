	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	pushl	%edi
	.cfi_def_cfa_offset 12
	.cfi_offset 7, -12
	pushl	%esi
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	subl	$8, %esp
	.cfi_def_cfa_offset 28
	movl	32(%esp), %edx
	movl	28(%esp), %ecx
	movzbl	(%edx), %eax
	movl	%ecx, %ebx
	movl	%ecx, %edi
	andl	$127, %ebx
	shrl	$7, %edi
	andl	$-128, %eax
	orl	%ebx, %eax
	movl	%edi, %ebx
	movb	%al, (%edx)
	movl	%edi, %eax
	andl	$31, %ebx
	andl	$31, %eax
	sall	$7, %ebx
	movb	%al, 2(%esp)
	movzwl	(%edx), %eax
	andw	$-3969, %ax
	orl	%ebx, %eax
	movw	%ax, (%edx)
	movl	%ecx, %eax
	sarl	$20, %ecx
	shrl	$15, %eax
	movl	%ecx, %ebp
	movl	%eax, %ebx
	andl	$31, %eax
	andl	$31, %ebx
	sall	$12, %eax
	movb	%bl, 3(%esp)
	movl	%eax, %ebx
	movl	(%edx), %eax
	andl	$-126977, %eax
	orl	%ebx, %eax
	movl	%eax, %esi
	movl	%eax, (%edx)
	andl	$127, %eax
	shrl	$16, %esi
	movl	%ecx, 4(%esp)
	movl	%esi, %ebx
	movl	%ecx, %esi
	andw	$4095, %si
	andw	$-8191, %bx
	movl	%esi, %ecx
	addl	%ecx, %ecx
	orl	%ecx, %ebx
	cmpb	$103, %al
	movw	%bx, 2(%edx)
	movzbl	%bh, %ecx
	sete	%bl
	movl	%ebx, %esi
	sall	$6, %esi
	cmpb	$3, %al
	sete	%bl
	andl	$31, %ecx
	movb	%cl, 1(%esp)
	sall	$5, %ebx
	movl	%esi, %ecx
	orb	%bl, %cl
	setne	%bl
	cmpb	$19, %al
	movl	%ecx, %esi
	movzbl	1(%esp), %ecx
	sete	%al
	orl	%eax, %ebx
	orl	%esi, %ecx
	xorl	%eax, %eax
	sall	$7, %ebx
	orl	%ebx, %ecx
	movb	%cl, 3(%edx)
	testb	%cl, %cl
	jns	.L1
	andl	$64, %ecx
	je	.L3
	movl	4(%esp), %eax
	movzwl	2(%edx), %ecx
	movl	%eax, %ebp
	andw	$4094, %ax
	andw	$-8191, %cx
	addl	%eax, %eax
	andl	$-2, %ebp
	orl	%ecx, %eax
	movw	%ax, 2(%edx)
.L3:
	movzbl	3(%esp), %ecx
	cmpb	%cl, 2(%esp)
	je	.L12
.L4:
	movswl	%bp, %ebp
	andl	$31, %edi
	leal	(%edi,%ebp,2), %eax
.L1:
	addl	$8, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 12
	popl	%edi
	.cfi_restore 7
	.cfi_def_cfa_offset 8
	popl	%ebp
	.cfi_restore 5
	.cfi_def_cfa_offset 4
	ret
	.p2align 4,,10
	.p2align 3
.L12:
	.cfi_restore_state
	movzbl	2(%esp), %eax
	movl	(%edx), %ecx
	addl	$1, %eax
	andl	$-126977, %ecx
	andl	$31, %eax
	sall	$12, %eax
	orl	%ecx, %eax
	movl	%eax, (%edx)
	jmp	.L4
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
