	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	call	__x86.get_pc_thunk.ax
	addl	$_GLOBAL_OFFSET_TABLE_, %eax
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
	subl	$44, %esp
	.cfi_def_cfa_offset 64
	movl	64(%esp), %esi
	movl	%eax, 4(%esp)
	testl	%esi, %esi
	je	.L11
	movl	(%esi), %eax
	testl	%eax, %eax
	je	.L12
	movl	%eax, %edx
	movl	%esi, %ebx
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L5:
	movl	(%edx), %ecx
	movl	(%eax), %eax
	movl	%edx, %ebx
	movl	%ecx, %edx
	testl	%eax, %eax
	je	.L4
.L3:
	movl	(%eax), %eax
	testl	%eax, %eax
	jne	.L5
.L4:
	subl	$12, %esp
	.cfi_def_cfa_offset 76
	pushl	%edx
	.cfi_def_cfa_offset 80
	call	subject.localalias
	movl	$0, (%ebx)
	movl	%eax, 36(%esp)
	movl	%eax, %ebp
	movl	%esi, (%esp)
	call	subject.localalias
	movl	%eax, 40(%esp)
	addl	$16, %esp
	.cfi_def_cfa_offset 64
	movl	%eax, %esi
	leal	28(%esp), %edi
	testl	%eax, %eax
	je	.L6
	testl	%ebp, %ebp
	je	.L6
	leal	24(%esp), %eax
	movl	%eax, 8(%esp)
	leal	20(%esp), %eax
	movl	%eax, 12(%esp)
	movl	%edi, %eax
	movl	%ebp, %edi
	movl	%eax, %ebp
	.p2align 4,,10
	.p2align 3
.L8:
	subl	$8, %esp
	.cfi_def_cfa_offset 72
	pushl	4(%edi)
	.cfi_def_cfa_offset 76
	pushl	4(%esi)
	.cfi_def_cfa_offset 80
	movl	20(%esp), %ebx
	call	strcmp@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 64
	movl	%eax, %ebx
	movl	8(%esp), %eax
	testl	%ebx, %ebx
	cmovg	12(%esp), %eax
	cmovg	%edi, %esi
	movl	%esi, 0(%ebp)
	movl	(%esi), %edx
	movl	%esi, %ebp
	movl	%edx, (%eax)
	movl	24(%esp), %esi
	movl	20(%esp), %edi
	testl	%esi, %esi
	je	.L26
	testl	%edi, %edi
	jne	.L8
.L26:
	movl	%ebp, %eax
	movl	%edi, %ebp
	movl	%eax, %edi
.L6:
	testl	%esi, %esi
	cmove	%ebp, %esi
	movl	%esi, (%edi)
	movl	28(%esp), %eax
	addl	$44, %esp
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
.L11:
	.cfi_restore_state
	addl	$44, %esp
	.cfi_remember_state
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
	.p2align 4,,10
	.p2align 3
.L12:
	.cfi_restore_state
	addl	$44, %esp
	.cfi_def_cfa_offset 20
	movl	%esi, %eax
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
	.set	subject.localalias,subject
	.section	.text.__x86.get_pc_thunk.ax,"axG",@progbits,__x86.get_pc_thunk.ax,comdat
	.globl	__x86.get_pc_thunk.ax
	.hidden	__x86.get_pc_thunk.ax
	.type	__x86.get_pc_thunk.ax, @function
__x86.get_pc_thunk.ax:
	.cfi_startproc
	movl	(%esp), %eax
	ret
	.cfi_endproc
	.section	.note.GNU-stack,"",@progbits
