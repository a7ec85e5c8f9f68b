	.text
	.globl	__divdi3
	.globl	__divmoddi4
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
	movl	%eax, %ebx
	movl	%eax, 8(%esp)
	leal	24(%esp), %eax
	subl	$12, %esp
	.cfi_def_cfa_offset 76
	pushl	%eax
	.cfi_def_cfa_offset 80
	pushl	$0
	.cfi_def_cfa_offset 84
	pushl	$86400
	.cfi_def_cfa_offset 88
	pushl	96(%esp)
	.cfi_def_cfa_offset 92
	pushl	96(%esp)
	.cfi_def_cfa_offset 96
	call	__divmoddi4@PLT
	addl	$32, %esp
	.cfi_def_cfa_offset 64
	movl	%eax, %edi
	movl	%edx, %ebp
	movl	24(%esp), %eax
	movl	28(%esp), %edx
	movl	%eax, (%esp)
	movl	%edx, 4(%esp)
	testl	%edx, %edx
	jns	.L2
	addl	$86400, %eax
	adcl	$0, %edx
	movl	%eax, (%esp)
	addl	$-1, %edi
	movl	%edx, 4(%esp)
	adcl	$-1, %ebp
.L2:
	movl	%ebp, %edx
	movl	%edi, %eax
	movl	%edi, %ecx
	movl	%ebp, %ebx
	shrdl	$30, %edx, %eax
	andl	$1073741823, %ecx
	sarl	$31, %ebx
	andl	$1073741823, %eax
	movl	%ebx, %esi
	andl	$-6, %ebx
	addl	%ecx, %eax
	movl	%ebp, %ecx
	andl	$11, %esi
	shrl	$28, %ecx
	addl	%ecx, %eax
	leal	(%eax,%esi), %ecx
	movl	$613566757, %esi
	movl	%ecx, %eax
	mull	%esi
	movl	%ecx, %eax
	subl	%edx, %eax
	shrl	%eax
	addl	%eax, %edx
	shrl	$2, %edx
	leal	0(,%edx,8), %eax
	subl	%edx, %eax
	subl	%eax, %ecx
	addl	%ebx, %ecx
	movl	%ecx, %ebx
	sarl	$31, %ebx
	addl	$11, %ecx
	movl	%ecx, %eax
	adcl	$0, %ebx
	andl	$1073741823, %eax
	movl	%eax, 12(%esp)
	movl	%ecx, %eax
	movl	12(%esp), %edx
	shrdl	$30, %ebx, %eax
	andl	$1073741823, %eax
	addl	%edx, %eax
	movl	%ebx, %edx
	shrl	$28, %edx
	leal	(%eax,%edx), %ecx
	movl	%ecx, %eax
	mull	%esi
	movl	%ecx, %eax
	subl	%edx, %eax
	shrl	%eax
	leal	(%edx,%eax), %esi
	shrl	$2, %esi
	leal	0(,%esi,8), %eax
	subl	%esi, %eax
	subl	%eax, %ecx
	addl	$719468, %edi
	adcl	$0, %ebp
	movl	%ecx, 12(%esp)
	pushl	$0
	.cfi_def_cfa_offset 68
	pushl	$146097
	.cfi_def_cfa_offset 72
	pushl	%ebp
	.cfi_def_cfa_offset 76
	pushl	%edi
	.cfi_def_cfa_offset 80
	movl	24(%esp), %ebx
	movl	%edi, 32(%esp)
	movl	%ebp, 36(%esp)
	movl	$1506180313, %ebp
	call	__divdi3@PLT
	movl	32(%esp), %ecx
	movl	%eax, %esi
	imull	$146097, %eax, %eax
	movl	%ecx, %ebx
	subl	%eax, %ebx
	movl	$963321983, %eax
	movl	%ebx, %edi
	shrl	$2, %edi
	mull	%edi
	movl	%edi, %eax
	shrl	$11, %edx
	leal	(%edx,%ebx), %ecx
	mull	%ebp
	movl	$7525953, %eax
	movl	%edx, %edi
	movl	%ebx, %edx
	shrl	$4, %edx
	shrl	$7, %edi
	mull	%edx
	subl	%edi, %ecx
	movl	$1729753953, %eax
	shrl	$4, %edx
	subl	%edx, %ecx
	mull	%ecx
	movl	%ecx, %eax
	subl	%edx, %eax
	shrl	%eax
	leal	(%edx,%eax), %edi
	movl	$-439145697, %eax
	mull	%ecx
	shrl	$2, %ecx
	shrl	$8, %edi
	movl	%ecx, %eax
	shrl	$15, %edx
	addl	%edx, %ebx
	mull	%ebp
	imull	$365, %edi, %eax
	shrl	$7, %edx
	subl	%edx, %ebx
	movl	%ebx, %ecx
	subl	%eax, %ecx
	movl	$-701792041, %eax
	leal	2(%ecx,%ecx,4), %ebp
	addl	$1, %ecx
	mull	%ebp
	movl	%edx, %ebx
	movl	$-858993459, %edx
	shrl	$7, %ebx
	imull	$153, %ebx, %eax
	addl	$2, %eax
	mull	%edx
	leal	3(%ebx), %eax
	subl	$9, %ebx
	shrl	$2, %edx
	subl	%edx, %ecx
	cmpl	$1529, %ebp
	movl	20(%esp), %edx
	cmovbe	%eax, %ebx
	imull	$400, %esi, %esi
	xorl	%eax, %eax
	addl	%edi, %esi
	cmpl	$2, %ebx
	setle	%al
	addl	%eax, %esi
	movl	80(%esp), %eax
	movl	%ecx, 8(%eax)
	movl	28(%esp), %ecx
	movl	%esi, (%eax)
	movl	%eax, %esi
	movl	%ebx, 4(%eax)
	movl	%ecx, 12(%eax)
	movl	16(%esp), %eax
	movl	%edx, 20(%esi)
	movl	%eax, 16(%esi)
	addl	$60, %esp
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
	ret	$4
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
