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
	subl	$12, %esp
	.cfi_def_cfa_offset 32
	movl	36(%esp), %ebp
	movl	32(%esp), %eax
	movzbl	0(%ebp), %ecx
	testb	%cl, %cl
	je	.L52
	movl	$0, (%esp)
	xorl	%edi, %edi
	jmp	.L14
	.p2align 4,,10
	.p2align 3
.L3:
	cmpb	$91, %dl
	je	.L54
	cmpb	$63, %dl
	je	.L19
	cmpb	%cl, %dl
	je	.L19
.L11:
	testl	%edi, %edi
	je	.L17
	movl	(%esp), %ebp
	movl	%edi, %eax
	addl	$1, %ebp
	movl	%ebp, (%esp)
.L4:
	movzbl	0(%ebp), %ecx
	testb	%cl, %cl
	je	.L52
.L14:
	movzbl	(%eax), %edx
	cmpb	$42, %dl
	jne	.L3
	addl	$1, %eax
	movl	%ebp, (%esp)
	movl	%eax, %edi
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L16:
	addl	$1, %eax
.L52:
	movzbl	(%eax), %edx
	cmpb	$42, %dl
	je	.L16
	testb	%dl, %dl
	sete	%al
	addl	$12, %esp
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
.L18:
	.cfi_restore_state
	movb	%bl, 6(%esp)
	movl	%esi, %ebx
	movl	8(%esp), %edi
	xorb	%bl, 7(%esp)
.L6:
	cmpb	$0, 7(%esp)
	je	.L11
	cmpb	$0, 6(%esp)
	je	.L11
	.p2align 4,,10
	.p2align 3
.L19:
	addl	$1, %eax
	addl	$1, %ebp
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L54:
	cmpb	$33, 1(%eax)
	sete	%dl
	sete	7(%esp)
	movzbl	%dl, %edx
	leal	1(%eax,%edx), %eax
	movzbl	(%eax), %edx
	testb	%dl, %dl
	setne	%bl
	movb	%bl, 6(%esp)
	cmpb	$93, %dl
	je	.L6
	testb	%bl, %bl
	je	.L6
	movl	%edi, 8(%esp)
	xorl	%esi, %esi
	movb	%cl, 6(%esp)
	jmp	.L9
	.p2align 4,,10
	.p2align 3
.L7:
	cmpb	6(%esp), %dl
	sete	%dl
	orl	%edx, %esi
	movl	%ebx, %edx
.L8:
	addl	$1, %eax
	testb	%dl, %dl
	setne	%bl
	cmpb	$93, %dl
	je	.L18
	testb	%bl, %bl
	je	.L18
.L9:
	movzbl	1(%eax), %ebx
	cmpb	$45, %bl
	jne	.L7
	movzbl	2(%eax), %ecx
	testb	%cl, %cl
	je	.L7
	cmpb	$93, %cl
	je	.L7
	cmpb	6(%esp), %cl
	setge	%bl
	cmpb	6(%esp), %dl
	setle	%dl
	addl	$2, %eax
	andl	%ebx, %edx
	orl	%edx, %esi
	movzbl	1(%eax), %edx
	jmp	.L8
	.p2align 4,,10
	.p2align 3
.L17:
	addl	$12, %esp
	.cfi_def_cfa_offset 20
	xorl	%eax, %eax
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
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
