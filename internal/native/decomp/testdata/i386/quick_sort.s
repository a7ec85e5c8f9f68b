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
	subl	$28, %esp
	.cfi_def_cfa_offset 48
	movl	48(%esp), %eax
	movl	52(%esp), %ebx
	movl	%eax, 12(%esp)
	cmpl	$6, %ebx
	jle	.L2
.L8:
	movl	48(%esp), %edi
	movl	%ebx, %eax
	movl	%ebx, 52(%esp)
	leal	-1(%ebx), %ecx
	movl	$0, 8(%esp)
	sarl	%eax
	movl	(%edi,%eax,4), %esi
	leal	0(,%ecx,4), %eax
	.p2align 4,,10
	.p2align 3
.L3:
	movl	48(%esp), %ebx
	movl	(%edi), %ebp
	movl	%edi, 12(%esp)
	addl	%eax, %ebx
	movl	(%ebx), %edx
	cmpl	%esi, %ebp
	jl	.L4
	cmpl	%edx, %esi
	jge	.L5
	movl	48(%esp), %edx
	leal	-4(%edx,%eax), %eax
	.p2align 4,,10
	.p2align 3
.L6:
	movl	%eax, %ebx
	movl	(%eax), %edx
	subl	$4, %eax
	subl	$1, %ecx
	cmpl	%esi, %edx
	jg	.L6
.L5:
	cmpl	%ecx, 8(%esp)
	jge	.L7
	movl	%edx, (%edi)
	subl	$1, %ecx
	movl	%ebp, (%ebx)
	leal	0(,%ecx,4), %eax
.L4:
	addl	$1, 8(%esp)
	addl	$4, %edi
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L7:
	movl	52(%esp), %ebx
	subl	$8, %esp
	.cfi_def_cfa_offset 56
	movl	16(%esp), %esi
	pushl	%esi
	.cfi_def_cfa_offset 60
	subl	%esi, %ebx
	pushl	60(%esp)
	.cfi_def_cfa_offset 64
	call	subject.localalias
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	cmpl	$6, %ebx
	jle	.L2
	movl	%edi, 48(%esp)
	jmp	.L8
.L2:
	movl	$1, %edi
	cmpl	$1, %ebx
	jle	.L1
	movl	12(%esp), %ebp
	.p2align 4,,10
	.p2align 3
.L9:
	movl	0(%ebp,%edi,4), %esi
	leal	0(%ebp,%edi,4), %eax
	jmp	.L10
	.p2align 4,,10
	.p2align 3
.L12:
	movl	%edx, (%eax)
	leal	-4(%ecx), %eax
	cmpl	%eax, %ebp
	je	.L17
.L10:
	movl	-4(%eax), %edx
	movl	%eax, %ecx
	cmpl	%esi, %edx
	jg	.L12
	addl	$1, %edi
	movl	%esi, (%ecx)
	cmpl	%ebx, %edi
	jne	.L9
.L1:
	addl	$28, %esp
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
.L17:
	.cfi_restore_state
	movl	%ebp, %ecx
	addl	$1, %edi
	movl	%esi, (%ecx)
	cmpl	%ebx, %edi
	jne	.L9
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.set	subject.localalias,subject
	.section	.note.GNU-stack,"",@progbits
