	.text
	.p2align 4
	.type	trim, @function
trim:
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
	movl	%eax, %esi
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	call	__x86.get_pc_thunk.bx
	addl	$_GLOBAL_OFFSET_TABLE_, %ebx
	subl	$12, %esp
	.cfi_def_cfa_offset 32
	call	__ctype_b_loc@PLT
	movl	(%eax), %edi
	movl	%eax, %ebp
	movzbl	(%esi), %eax
	testb	$32, 1(%edi,%eax,2)
	je	.L2
	.p2align 4,,10
	.p2align 3
.L3:
	movzbl	1(%esi), %eax
	addl	$1, %esi
	testb	$32, 1(%edi,%eax,2)
	jne	.L3
.L2:
	subl	$12, %esp
	.cfi_def_cfa_offset 44
	pushl	%esi
	.cfi_def_cfa_offset 48
	call	strlen@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 32
	addl	%esi, %eax
	cmpl	%eax, %esi
	jb	.L4
	jmp	.L8
	.p2align 4,,10
	.p2align 3
.L6:
	subl	$1, %eax
	movb	$0, (%eax)
	cmpl	%esi, %eax
	je	.L8
	movl	0(%ebp), %edi
.L4:
	movzbl	-1(%eax), %edx
	testb	$32, 1(%edi,%edx,2)
	jne	.L6
.L8:
	addl	$12, %esp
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
	.size	trim, .-trim
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	""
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
	xorl	%edi, %edi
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
	movl	48(%esp), %esi
	leal	.LC0@GOTOFF(%ebx), %eax
	movl	%eax, 12(%esp)
.L41:
	testl	%esi, %esi
	je	.L22
.L16:
	subl	$8, %esp
	.cfi_def_cfa_offset 56
	addl	$1, %edi
	pushl	$10
	.cfi_def_cfa_offset 60
	pushl	%esi
	.cfi_def_cfa_offset 64
	call	strchr@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	testl	%eax, %eax
	je	.L18
	movb	$0, (%eax)
	leal	1(%eax), %ebp
	movl	%esi, %eax
	movl	%ebp, %esi
	call	trim
	movl	%eax, 8(%esp)
	movzbl	(%eax), %eax
	testb	%al, %al
	sete	%dl
	cmpb	$59, %al
	sete	%cl
	orb	%dl, %cl
	jne	.L16
	cmpb	$35, %al
	je	.L16
	cmpb	$91, %al
	je	.L42
.L20:
	subl	$8, %esp
	.cfi_def_cfa_offset 56
	pushl	$61
	.cfi_def_cfa_offset 60
	pushl	20(%esp)
	.cfi_def_cfa_offset 64
	call	strchr@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	testl	%eax, %eax
	je	.L15
	movb	$0, (%eax)
	addl	$1, %eax
	call	trim
	movl	%eax, %ebp
	movl	8(%esp), %eax
	call	trim
	pushl	%ebp
	.cfi_def_cfa_offset 52
	pushl	%eax
	.cfi_def_cfa_offset 56
	pushl	20(%esp)
	.cfi_def_cfa_offset 60
	pushl	68(%esp)
	.cfi_def_cfa_offset 64
	call	*68(%esp)
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	testl	%esi, %esi
	jne	.L16
	.p2align 4,,10
	.p2align 3
.L22:
	xorl	%edi, %edi
.L15:
	addl	$28, %esp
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
	.p2align 4,,10
	.p2align 3
.L18:
	.cfi_restore_state
	movl	%esi, %eax
	call	trim
	movl	%eax, 8(%esp)
	movzbl	(%eax), %eax
	testb	%al, %al
	sete	%dl
	cmpb	$59, %al
	sete	%cl
	orb	%cl, %dl
	jne	.L22
	cmpb	$35, %al
	je	.L22
	xorl	%esi, %esi
	cmpb	$91, %al
	jne	.L20
.L42:
	subl	$8, %esp
	.cfi_def_cfa_offset 56
	pushl	$93
	.cfi_def_cfa_offset 60
	pushl	20(%esp)
	.cfi_def_cfa_offset 64
	call	strchr@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	testl	%eax, %eax
	je	.L15
	movb	$0, (%eax)
	movl	8(%esp), %eax
	addl	$1, %eax
	movl	%eax, 12(%esp)
	jmp	.L41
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
