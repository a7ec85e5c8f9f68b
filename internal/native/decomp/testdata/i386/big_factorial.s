	.text
	.globl	__udivdi3
	.globl	__udivmoddi4
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"%u"
.LC1:
	.string	"%09u"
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
	movl	$23, %ecx
	pushl	%edi
	.cfi_def_cfa_offset 12
	.cfi_offset 7, -12
	pushl	%esi
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	subl	$140, %esp
	.cfi_def_cfa_offset 160
	movl	%eax, 12(%esp)
	leal	36(%esp), %edi
	xorl	%eax, %eax
	cmpl	$1, 160(%esp)
	rep stosl
	movl	$1, 32(%esp)
	jbe	.L25
	leal	32(%esp), %eax
	movl	$2, 8(%esp)
	leal	24(%esp), %ebp
	movl	$1, 16(%esp)
	movl	%eax, 20(%esp)
	.p2align 4,,10
	.p2align 3
.L2:
	movl	20(%esp), %edi
	movl	16(%esp), %eax
	xorl	%ecx, %ecx
	xorl	%ebx, %ebx
	leal	(%edi,%eax,4), %esi
	.p2align 4,,10
	.p2align 3
.L4:
	movl	8(%esp), %eax
	mull	(%edi)
	addl	%ecx, %eax
	adcl	%ebx, %edx
	movl	%eax, (%esp)
	subl	$12, %esp
	.cfi_def_cfa_offset 172
	addl	$4, %edi
	movl	%edx, 16(%esp)
	pushl	%ebp
	.cfi_def_cfa_offset 176
	pushl	$0
	.cfi_def_cfa_offset 180
	pushl	$1000000000
	.cfi_def_cfa_offset 184
	pushl	%edx
	.cfi_def_cfa_offset 188
	pushl	%eax
	.cfi_def_cfa_offset 192
	movl	44(%esp), %ebx
	call	__udivmoddi4@PLT
	movl	56(%esp), %ecx
	addl	$32, %esp
	.cfi_def_cfa_offset 160
	movl	%edx, %ebx
	movl	%ecx, -4(%edi)
	movl	%eax, %ecx
	cmpl	%esi, %edi
	jne	.L4
	movl	(%esp), %ebx
	movl	4(%esp), %esi
	movl	$999999999, %edi
	xorl	%edx, %edx
	cmpl	%ebx, %edi
	sbbl	%esi, %edx
	jnc	.L13
	cmpl	$24, 16(%esp)
	je	.L12
.L13:
	movl	(%esp), %ebx
	movl	4(%esp), %esi
	movl	$999999999, %edi
	xorl	%edx, %edx
	cmpl	%ebx, %edi
	sbbl	%esi, %edx
	jnc	.L8
	movl	16(%esp), %ebx
	movl	%eax, 32(%esp,%ebx,4)
	leal	1(%ebx), %eax
	movl	%eax, 16(%esp)
.L8:
	addl	$1, 8(%esp)
	movl	8(%esp), %eax
	cmpl	%eax, 160(%esp)
	jnb	.L2
	movl	16(%esp), %ebp
	subl	$4, %esp
	.cfi_def_cfa_offset 164
	leal	-1(%ebp), %esi
	pushl	36(%esp,%esi,4)
	.cfi_def_cfa_offset 168
	movl	20(%esp), %ebx
	leal	.LC0@GOTOFF(%ebx), %eax
	pushl	%eax
	.cfi_def_cfa_offset 172
	pushl	176(%esp)
	.cfi_def_cfa_offset 176
	call	sprintf@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 160
	movl	%eax, %edi
	testl	%esi, %esi
	je	.L1
	movl	20(%esp), %eax
	leal	.LC1@GOTOFF(%ebx), %esi
	leal	(%eax,%ebp,4), %ebp
	addl	$4, %eax
	movl	%eax, 8(%esp)
	movl	%esi, %eax
	movl	%ebp, %esi
	movl	%edi, %ebp
	movl	%eax, %edi
	.p2align 4,,10
	.p2align 3
.L10:
	subl	$4, %esp
	.cfi_def_cfa_offset 164
	pushl	-8(%esi)
	.cfi_def_cfa_offset 168
	subl	$4, %esi
	pushl	%edi
	.cfi_def_cfa_offset 172
	movl	176(%esp), %eax
	addl	%ebp, %eax
	pushl	%eax
	.cfi_def_cfa_offset 176
	movl	28(%esp), %ebx
	call	sprintf@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 160
	addl	%eax, %ebp
	cmpl	%esi, 8(%esp)
	jne	.L10
	movl	%ebp, %edi
.L1:
	addl	$140, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	%edi, %eax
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
.L12:
	.cfi_restore_state
	addl	$140, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	$-1, %edi
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	movl	%edi, %eax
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
.L25:
	.cfi_restore_state
	subl	$4, %esp
	.cfi_def_cfa_offset 164
	movl	$1, %edi
	pushl	$1
	.cfi_def_cfa_offset 168
	movl	20(%esp), %ebx
	leal	.LC0@GOTOFF(%ebx), %eax
	pushl	%eax
	.cfi_def_cfa_offset 172
	pushl	176(%esp)
	.cfi_def_cfa_offset 176
	call	sprintf@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 160
	jmp	.L1
	.cfi_endproc
	.size	subject, .-subject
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
