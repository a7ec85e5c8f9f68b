	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	call	__x86.get_pc_thunk.dx
	addl	$_GLOBAL_OFFSET_TABLE_, %edx
	pushl	%esi
	.cfi_def_cfa_offset 8
	.cfi_offset 6, -8
	pushl	%ebx
	.cfi_def_cfa_offset 12
	.cfi_offset 3, -12
	subl	$4, %esp
	.cfi_def_cfa_offset 16
	movl	16(%esp), %ebx
	movl	20(%esp), %eax
	testl	%ebx, %ebx
	je	.L8
	cmpl	%eax, (%ebx)
	jg	.L17
	movl	8(%ebx), %esi
	jl	.L15
	movl	4(%ebx), %eax
	testl	%eax, %eax
	je	.L6
	testl	%esi, %esi
	je	.L9
	movl	%esi, %eax
	.p2align 4,,10
	.p2align 3
.L7:
	movl	%eax, %edx
	movl	4(%eax), %eax
	testl	%eax, %eax
	jne	.L7
	movl	(%edx), %eax
	movl	%eax, (%ebx)
.L15:
	subl	$8, %esp
	.cfi_def_cfa_offset 24
	pushl	%eax
	.cfi_def_cfa_offset 28
	pushl	%esi
	.cfi_def_cfa_offset 32
	call	subject.localalias
	addl	$16, %esp
	.cfi_def_cfa_offset 16
	movl	%eax, 8(%ebx)
.L5:
	movl	%ebx, %esi
.L1:
	addl	$4, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 12
	movl	%esi, %eax
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 8
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 4
	ret
	.p2align 4,,10
	.p2align 3
.L17:
	.cfi_restore_state
	subl	$8, %esp
	.cfi_def_cfa_offset 24
	pushl	%eax
	.cfi_def_cfa_offset 28
	pushl	4(%ebx)
	.cfi_def_cfa_offset 32
	call	subject.localalias
	addl	$16, %esp
	.cfi_def_cfa_offset 16
	movl	%eax, 4(%ebx)
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L9:
	movl	%eax, %esi
.L6:
	subl	$12, %esp
	.cfi_def_cfa_offset 28
	pushl	%ebx
	.cfi_def_cfa_offset 32
	movl	%edx, %ebx
	call	free@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 16
	movl	%esi, %eax
	addl	$4, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 12
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 8
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 4
	ret
	.p2align 4,,10
	.p2align 3
.L8:
	.cfi_restore_state
	xorl	%esi, %esi
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
	.set	subject.localalias,subject
	.section	.text.__x86.get_pc_thunk.dx,"axG",@progbits,__x86.get_pc_thunk.dx,comdat
	.globl	__x86.get_pc_thunk.dx
	.hidden	__x86.get_pc_thunk.dx
	.type	__x86.get_pc_thunk.dx, @function
__x86.get_pc_thunk.dx:
	.cfi_startproc
	movl	(%esp), %edx
	ret
	.cfi_endproc
	.section	.note.GNU-stack,"",@progbits
