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
	subl	$296, %esp
	.cfi_def_cfa_offset 316
	movl	320(%esp), %edi
	pushl	324(%esp)
	.cfi_def_cfa_offset 320
	call	strlen@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 304
	movl	%eax, %ebp
	leal	16(%esp), %ebx
	xorl	%eax, %eax
	.p2align 4,,10
	.p2align 3
.L2:
	movb	%al, (%ebx,%eax)
	addl	$1, %eax
	cmpl	$256, %eax
	jne	.L2
	movl	%ebp, 12(%esp)
	xorl	%esi, %esi
	movl	312(%esp), %ebp
	xorl	%ecx, %ecx
	movl	%edi, 308(%esp)
	movl	%ebx, %edi
	movl	%esi, %ebx
	.p2align 4,,10
	.p2align 3
.L3:
	movl	%ecx, %eax
	xorl	%edx, %edx
	movzbl	(%edi,%ecx), %esi
	divl	12(%esp)
	movl	%esi, %eax
	addb	0(%ebp,%edx), %al
	addl	%eax, %ebx
	movzbl	%bl, %eax
	movzbl	16(%esp,%eax), %edx
	movb	%dl, (%edi,%ecx)
	movl	%esi, %edx
	addl	$1, %ecx
	movb	%dl, 16(%esp,%eax)
	cmpl	$256, %ecx
	jne	.L3
	movl	308(%esp), %edi
	testl	%edi, %edi
	je	.L1
	movl	304(%esp), %edx
	xorl	%ebx, %ebx
	movl	$1, %eax
	addl	304(%esp), %edi
	movb	%bl, 12(%esp)
	subl	%edx, %eax
	movl	%eax, %ebp
	.p2align 4,,10
	.p2align 3
.L5:
	leal	0(%ebp,%edx), %ecx
	movzbl	%cl, %ecx
	movzbl	16(%esp,%ecx), %eax
	addb	%al, 12(%esp)
	movzbl	12(%esp), %esi
	movzbl	16(%esp,%esi), %ebx
	movb	%bl, 16(%esp,%ecx)
	movb	%al, 16(%esp,%esi)
	addb	16(%esp,%ecx), %al
	movzbl	%al, %eax
	movzbl	16(%esp,%eax), %eax
	xorb	%al, (%edx)
	addl	$1, %edx
	cmpl	%edi, %edx
	jne	.L5
.L1:
	addl	$284, %esp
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
