	.text
	.p2align 4
	.type	append, @function
append:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	movl	%ecx, %ebp
	pushl	%edi
	.cfi_def_cfa_offset 12
	.cfi_offset 7, -12
	movl	%eax, %edi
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
	movl	4(%eax), %eax
	movl	8(%edi), %esi
	movl	%edx, 12(%esp)
	movl	(%edi), %edx
	leal	1(%eax,%ecx), %ecx
	cmpl	%ecx, %esi
	jnb	.L2
	testl	%esi, %esi
	je	.L13
	.p2align 4,,10
	.p2align 3
.L5:
	movl	%esi, %eax
	shrl	%eax
	addl	%eax, %esi
	cmpl	%ecx, %esi
	jb	.L5
.L4:
	subl	$8, %esp
	.cfi_def_cfa_offset 56
	pushl	%esi
	.cfi_def_cfa_offset 60
	pushl	%edx
	.cfi_def_cfa_offset 64
	call	realloc@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	movl	%eax, %edx
	testl	%eax, %eax
	je	.L8
	movl	%esi, 8(%edi)
	movl	%eax, (%edi)
	movl	4(%edi), %eax
.L2:
	subl	$4, %esp
	.cfi_def_cfa_offset 52
	addl	%eax, %edx
	pushl	%ebp
	.cfi_def_cfa_offset 56
	pushl	20(%esp)
	.cfi_def_cfa_offset 60
	pushl	%edx
	.cfi_def_cfa_offset 64
	call	memcpy@PLT
	movl	(%edi), %eax
	addl	4(%edi), %ebp
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	movl	%ebp, 4(%edi)
	movb	$0, (%eax,%ebp)
	movl	$1, %eax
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
	.p2align 4,,10
	.p2align 3
.L13:
	.cfi_restore_state
	movl	$8, %esi
	cmpl	$8, %ecx
	jbe	.L4
	movl	%esi, %eax
	shrl	%eax
	addl	%eax, %esi
	cmpl	%ecx, %esi
	jb	.L5
	jmp	.L4
.L8:
	xorl	%eax, %eax
	jmp	.L1
	.cfi_endproc
	.size	append, .-append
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
	call	__x86.get_pc_thunk.bx
	addl	$_GLOBAL_OFFSET_TABLE_, %ebx
	subl	$28, %esp
	.cfi_def_cfa_offset 48
	movl	56(%esp), %edi
	movl	48(%esp), %ebp
	movl	52(%esp), %edx
	cmpb	$0, (%edi)
	je	.L17
	movl	%ebp, 48(%esp)
	movl	%edx, %ebp
	movl	$0, 12(%esp)
	jmp	.L15
	.p2align 4,,10
	.p2align 3
.L18:
	movl	%esi, %ecx
	movl	48(%esp), %eax
	movl	%ebp, %edx
	subl	%ebp, %ecx
	call	append
	testb	%al, %al
	je	.L17
	subl	$12, %esp
	.cfi_def_cfa_offset 60
	pushl	72(%esp)
	.cfi_def_cfa_offset 64
	call	strlen@PLT
	movl	76(%esp), %edx
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	movl	%eax, %ecx
	movl	48(%esp), %eax
	call	append
	testb	%al, %al
	je	.L17
	subl	$12, %esp
	.cfi_def_cfa_offset 60
	pushl	%edi
	.cfi_def_cfa_offset 64
	call	strlen@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	addl	$1, 12(%esp)
	leal	(%esi,%eax), %ebp
.L15:
	subl	$8, %esp
	.cfi_def_cfa_offset 56
	pushl	%edi
	.cfi_def_cfa_offset 60
	pushl	%ebp
	.cfi_def_cfa_offset 64
	call	strstr@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	movl	%eax, %esi
	testl	%eax, %eax
	jne	.L18
	subl	$12, %esp
	.cfi_def_cfa_offset 60
	movl	%ebp, %edx
	movl	60(%esp), %ebp
	pushl	%edx
	.cfi_def_cfa_offset 64
	movl	%edx, 68(%esp)
	call	strlen@PLT
	movl	68(%esp), %edx
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	movl	%eax, %ecx
	movl	%ebp, %eax
	call	append
	testb	%al, %al
	jne	.L14
	.p2align 4,,10
	.p2align 3
.L17:
	movl	$-1, 12(%esp)
.L14:
	movl	12(%esp), %eax
	addl	$28, %esp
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
