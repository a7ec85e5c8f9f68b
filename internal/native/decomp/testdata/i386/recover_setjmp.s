	.text
	.p2align 4
	.type	nested, @function
nested:
	.cfi_startproc
	pushl	%edi
	.cfi_def_cfa_offset 8
	.cfi_offset 7, -8
	pushl	%esi
	.cfi_def_cfa_offset 12
	.cfi_offset 6, -12
	call	__x86.get_pc_thunk.si
	addl	$_GLOBAL_OFFSET_TABLE_, %esi
	pushl	%ebx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movl	(%eax), %ecx
	cmpb	$40, (%ecx)
	jne	.L5
	movl	%eax, %edi
	xorl	%ebx, %ebx
	.p2align 4,,10
	.p2align 3
.L4:
	addl	$1, %ecx
	movl	%edi, %eax
	movl	%ecx, (%edi)
	call	nested
	movl	(%edi), %edx
	addl	$1, %eax
	leal	1(%edx), %ecx
	movl	%ecx, (%edi)
	cmpb	$41, (%edx)
	jne	.L9
	cmpl	%eax, %ebx
	cmovl	%eax, %ebx
	cmpb	$40, 1(%edx)
	je	.L4
	movl	%ebx, %eax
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
.L5:
	.cfi_restore_state
	xorl	%ebx, %ebx
	movl	%ebx, %eax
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
.L9:
	.cfi_restore_state
	subl	$8, %esp
	.cfi_def_cfa_offset 24
	addl	$4, %edi
	movl	%esi, %ebx
	pushl	$1
	.cfi_def_cfa_offset 28
	pushl	%edi
	.cfi_def_cfa_offset 32
	call	longjmp@PLT
	.cfi_endproc
	.size	nested, .-nested
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%edi
	.cfi_def_cfa_offset 8
	.cfi_offset 7, -8
	xorl	%eax, %eax
	movl	$39, %ecx
	pushl	%ebx
	.cfi_def_cfa_offset 12
	.cfi_offset 3, -12
	call	__x86.get_pc_thunk.bx
	addl	$_GLOBAL_OFFSET_TABLE_, %ebx
	subl	$164, %esp
	.cfi_def_cfa_offset 176
	leal	4(%esp), %edi
	subl	$12, %esp
	.cfi_def_cfa_offset 188
	rep stosl
	movl	188(%esp), %eax
	movl	%eax, 12(%esp)
	leal	16(%esp), %eax
	pushl	%eax
	.cfi_def_cfa_offset 192
	call	_setjmp@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 176
	testl	%eax, %eax
	jne	.L13
	movl	%esp, %eax
	call	nested
	movl	(%esp), %edx
	cmpb	$0, (%edx)
	movl	$-2, %edx
	cmovne	%edx, %eax
.L10:
	addl	$164, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 12
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 8
	popl	%edi
	.cfi_restore 7
	.cfi_def_cfa_offset 4
	ret
	.p2align 4,,10
	.p2align 3
.L13:
	.cfi_restore_state
	movl	$-1, %eax
	jmp	.L10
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
	.section	.text.__x86.get_pc_thunk.si,"axG",@progbits,__x86.get_pc_thunk.si,comdat
	.globl	__x86.get_pc_thunk.si
	.hidden	__x86.get_pc_thunk.si
	.type	__x86.get_pc_thunk.si, @function
__x86.get_pc_thunk.si:
	.cfi_startproc
	movl	(%esp), %esi
	ret
	.cfi_endproc
	.section	.note.GNU-stack,"",@progbits
