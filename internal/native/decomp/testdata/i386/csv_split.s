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
	xorl	%esi, %esi
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	movl	20(%esp), %edx
	movl	24(%esp), %ebp
	movl	28(%esp), %edi
	movl	%edx, %ecx
.L2:
	cmpl	%edi, %esi
	jge	.L1
	movzbl	(%edx), %eax
	addl	$1, %esi
	movl	%ecx, -4(%ebp,%esi,4)
	cmpb	$34, %al
	je	.L3
	movzbl	(%edx), %eax
	testb	%al, %al
	je	.L13
	xorl	%ebx, %ebx
	jmp	.L12
	.p2align 4,,10
	.p2align 3
.L25:
	cmpb	$34, %al
	je	.L8
.L22:
	movzbl	(%edx), %eax
.L9:
	movb	%al, (%ecx)
	movzbl	1(%edx), %eax
	addl	$1, %ecx
	addl	$1, %edx
	testb	%al, %al
	je	.L24
.L12:
	testb	%bl, %bl
	jne	.L25
	cmpb	$44, %al
	jne	.L22
	movb	$0, (%ecx)
	addl	$1, %edx
	addl	$1, %ecx
	jmp	.L2
	.p2align 4,,10
	.p2align 3
.L8:
	movzbl	1(%edx), %eax
	cmpb	$34, %al
	jne	.L16
	addl	$1, %edx
	jmp	.L9
	.p2align 4,,10
	.p2align 3
.L16:
	xorl	%ebx, %ebx
	addl	$1, %edx
	testb	%al, %al
	jne	.L12
	.p2align 4,,10
	.p2align 3
.L24:
	testb	%bl, %bl
	jne	.L6
.L13:
	movb	$0, (%ecx)
.L1:
	popl	%ebx
	.cfi_remember_state
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	movl	%esi, %eax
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
.L3:
	.cfi_restore_state
	movzbl	1(%edx), %eax
	leal	1(%edx), %ebx
	testb	%al, %al
	je	.L6
	movl	%ebx, %edx
	movl	$1, %ebx
	jmp	.L12
.L6:
	movl	$-1, %esi
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	movl	%esi, %eax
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
