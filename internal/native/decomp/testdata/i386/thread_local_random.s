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
	call	__x86.get_pc_thunk.bx
	addl	$_GLOBAL_OFFSET_TABLE_, %ebx
	subl	$44, %esp
	.cfi_def_cfa_offset 64
	movl	64(%esp), %esi
	leal	draws@tlsldm(%ebx), %eax
	call	___tls_get_addr@PLT
	movl	%ebx, 20(%esp)
	movl	%eax, %ebx
	leal	draws@dtpoff, %eax
	movl	%eax, 24(%esp)
	movl	(%eax,%ebx), %edi
	testl	%esi, %esi
	je	.L1
	movl	64(%esp), %eax
	xorl	%edx, %edx
	addl	$1, %edi
	negl	%eax
	divl	64(%esp)
	leal	state@dtpoff, %eax
	movl	4(%eax,%ebx), %esi
	movl	(%eax,%ebx), %ebx
	movl	%eax, 28(%esp)
	movl	%ebx, 8(%esp)
	movl	%esi, 12(%esp)
	movl	%edx, %esi
	.p2align 4,,10
	.p2align 3
.L3:
	movl	8(%esp), %ecx
	movl	12(%esp), %ebx
	imull	$1481765933, %ecx, %eax
	imull	$1284865837, %ebx, %ebp
	addl	%eax, %ebp
	movl	$1284865837, %eax
	mull	%ecx
	addl	%ebp, %edx
	addl	$-144211633, %eax
	movl	%edi, %ebp
	adcl	$335903614, %edx
	movl	%eax, 8(%esp)
	movl	%ecx, %eax
	addl	$1, %edi
	movl	%edx, 12(%esp)
	movl	%ebx, %edx
	shrdl	$18, %ebx, %eax
	shrl	$18, %edx
	xorl	%ecx, %eax
	movl	%ebx, %ecx
	xorl	%ebx, %edx
	shrl	$27, %ecx
	shrdl	$27, %edx, %eax
	rorl	%cl, %eax
	cmpl	%esi, %eax
	jb	.L3
	movl	20(%esp), %ebx
	movl	%eax, %esi
	movl	28(%esp), %edi
	leal	draws@tlsldm(%ebx), %eax
	call	___tls_get_addr@PLT
	movl	12(%esp), %ebx
	movl	8(%esp), %ecx
	xorl	%edx, %edx
	movl	%ebx, 4(%edi,%eax)
	movl	24(%esp), %ebx
	movl	%ecx, (%edi,%eax)
	movl	%ebp, (%ebx,%eax)
	movl	%esi, %eax
	divl	64(%esp)
	movl	%edx, %edi
.L1:
	addl	$44, %esp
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
	.cfi_endproc
	.size	subject, .-subject
	.section	.tbss,"awT",@nobits
	.align 4
	.type	draws, @object
	.size	draws, 4
draws:
	.zero	4
	.section	.tdata,"awT",@progbits
	.align 8
	.type	state, @object
	.size	state, 8
state:
	.long	1955588763
	.long	-2059646490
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
