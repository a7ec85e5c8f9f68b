	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	xorl	%edx, %edx
	pushl	%edi
	.cfi_def_cfa_offset 12
	.cfi_offset 7, -12
	pushl	%esi
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	call	__x86.get_pc_thunk.bx
	addl	$_GLOBAL_OFFSET_TABLE_, %ebx
	subl	$28, %esp
	.cfi_def_cfa_offset 48
	movl	52(%esp), %ebp
	movl	48(%esp), %edi
	movzbl	0(%ebp), %eax
	testb	%al, %al
	jne	.L5
	jmp	.L2
	.p2align 4,,10
	.p2align 3
.L8:
	movl	%eax, %edi
	addl	$1, %ebp
	addw	$1, 104(%edi)
	movzbl	0(%ebp), %eax
	testb	%al, %al
	je	.L2
.L5:
	orl	$32, %eax
	movsbl	%al, %esi
	subl	$97, %esi
	cmpl	$25, %esi
	ja	.L7
	movl	(%edi,%esi,4), %eax
	testl	%eax, %eax
	jne	.L8
	movl	%edx, 12(%esp)
	subl	$8, %esp
	.cfi_def_cfa_offset 56
	pushl	$108
	.cfi_def_cfa_offset 60
	pushl	$1
	.cfi_def_cfa_offset 64
	call	calloc@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	movl	%eax, (%edi,%esi,4)
	testl	%eax, %eax
	je	.L9
	movl	%eax, %edi
	addl	$1, %ebp
	movl	12(%esp), %edx
	addw	$1, 104(%edi)
	movzbl	0(%ebp), %eax
	addl	$1, %edx
	testb	%al, %al
	jne	.L5
	.p2align 4,,10
	.p2align 3
.L2:
	movb	$1, 106(%edi)
.L1:
	addl	$28, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	%edx, %eax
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
.L7:
	.cfi_restore_state
	addl	$28, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	$-1, %edx
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	movl	%edx, %eax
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
.L9:
	.cfi_restore_state
	movl	$-2, %edx
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.text.__x86.get_pc_thunk.bx,"axG",@progbits,__x86.get_pc_thunk.bx,comdat
	.globl	__x86.get_pc_thunk.bx
	.hidden	__x86.get_pc_thunk.bx
	.type	__x86.get_pc_thunk.bx, @function
__x86.get_pc_thunk.bx:
	.cfi_startproc
	movl	(%esp), %ebx
	ret
	.cfi_endproc
	.section	.note.GNU-stack,"",@progbits
