	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%edi
	.cfi_def_cfa_offset 8
	.cfi_offset 7, -8
	pushl	%esi
	.cfi_def_cfa_offset 12
	.cfi_offset 6, -12
	pushl	%ebx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movl	16(%esp), %esi
	movl	20(%esp), %eax
	movl	4(%esi), %ebx
	movl	%esi, %ecx
	cmpl	%ebx, %esi
	jne	.L2
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L4:
	movl	4(%ebx), %ebx
	cmpl	%ebx, %esi
	je	.L3
.L2:
	cmpl	%eax, 8(%ebx)
	jne	.L4
	cmpl	%ebx, %esi
	je	.L3
	addl	$1, 84(%esi)
	movl	12(%ebx), %edx
	adcl	$0, 88(%esi)
.L5:
	movl	4(%ebx), %eax
	testl	%eax, %eax
	je	.L8
	movl	(%ebx), %edi
	movl	%eax, 4(%edi)
	movl	%edi, (%eax)
.L8:
	movl	4(%esi), %eax
	movl	%ecx, (%ebx)
	movl	%eax, 4(%ebx)
	movl	%ebx, (%eax)
	movl	%edx, %eax
	movl	%ebx, 4(%esi)
	popl	%ebx
	.cfi_remember_state
	.cfi_restore 3
	.cfi_def_cfa_offset 12
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 8
	popl	%edi
	.cfi_restore 7
	.cfi_def_cfa_offset 4
	ret
	.p2align 4,,10
	.p2align 3
.L3:
	.cfi_restore_state
	movl	80(%esi), %edx
	addl	$1, 92(%esi)
	adcl	$0, 96(%esi)
	cmpl	$3, %edx
	jle	.L16
	movl	(%esi), %edi
.L7:
	subl	$12, %esp
	.cfi_def_cfa_offset 28
	movl	%eax, 8(%edi)
	pushl	%eax
	.cfi_def_cfa_offset 32
	call	*40(%esp)
	movl	%ebx, %ecx
	movl	%edi, %ebx
	movl	%eax, 12(%edi)
	movl	%eax, %edx
	addl	$16, %esp
	.cfi_def_cfa_offset 16
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L16:
	leal	1(%edx), %edi
	movl	%edi, 80(%esi)
	sall	$4, %edi
	addl	%esi, %edi
	jmp	.L7
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
