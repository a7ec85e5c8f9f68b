	.text
	.globl	__ctzdi2
	.globl	__popcountdi2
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
	movl	56(%esp), %eax
	movl	$0, (%eax)
	movl	52(%esp), %eax
	testl	%eax, %eax
	jle	.L5
	xorl	%esi, %esi
	movl	$-1, %ecx
	movl	$0, 12(%esp)
	movl	%ecx, 8(%esp)
	movl	%esi, %ebp
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L3:
	subl	$8, %esp
	.cfi_def_cfa_offset 56
	addl	$1, %ebp
	pushl	%edi
	.cfi_def_cfa_offset 60
	pushl	%esi
	.cfi_def_cfa_offset 64
	call	__popcountdi2@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	movl	%eax, %ecx
	movl	$64, %eax
	subl	%ecx, %eax
	addl	%eax, 12(%esp)
	cmpl	%ebp, 52(%esp)
	je	.L12
.L4:
	movl	48(%esp), %eax
	cmpl	$-1, 8(%esp)
	movl	(%eax,%ebp,8), %esi
	movl	4(%eax,%ebp,8), %edi
	jne	.L3
	movl	%esi, %eax
	notl	%eax
	movl	%eax, (%esp)
	movl	%edi, %eax
	notl	%eax
	movl	%eax, 4(%esp)
	movl	4(%esp), %edx
	movl	(%esp), %eax
	movl	%edx, %ecx
	orl	%eax, %ecx
	je	.L3
	subl	$8, %esp
	.cfi_def_cfa_offset 56
	pushl	%edx
	.cfi_def_cfa_offset 60
	pushl	%eax
	.cfi_def_cfa_offset 64
	call	__ctzdi2@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	xorl	%edx, %edx
	movl	%eax, %ecx
	xorl	%eax, %eax
	testb	$32, %cl
	sete	%al
	setne	%dl
	sall	%cl, %eax
	sall	%cl, %edx
	orl	%eax, %esi
	movl	48(%esp), %eax
	orl	%edx, %edi
	movl	%esi, (%eax,%ebp,8)
	movl	%edi, 4(%eax,%ebp,8)
	movl	%ebp, %eax
	sall	$6, %eax
	addl	%ecx, %eax
	movl	%eax, 8(%esp)
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L12:
	movl	56(%esp), %eax
	movl	12(%esp), %ebx
	movl	8(%esp), %ecx
	movl	%ebx, (%eax)
	testl	%ecx, %ecx
	jle	.L1
	bsrl	%ecx, %edx
	addl	$1, %edx
	sall	$16, %edx
	orl	%edx, %ecx
.L1:
	addl	$28, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	%ecx, %eax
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
.L5:
	.cfi_restore_state
	addl	$28, %esp
	.cfi_def_cfa_offset 20
	movl	$-1, %ecx
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	movl	%ecx, %eax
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
