	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"/"
.LC1:
	.string	"://"
.LC2:
	.string	":/"
.LC3:
	.string	"https"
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
	subl	$52, %esp
	.cfi_def_cfa_offset 72
	movl	72(%esp), %ebp
	movl	76(%esp), %esi
	leal	.LC1@GOTOFF(%ebx), %eax
	pushl	%eax
	.cfi_def_cfa_offset 76
	pushl	%ebp
	.cfi_def_cfa_offset 80
	call	strstr@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 64
	movl	%eax, 8(%esp)
	testl	%eax, %eax
	je	.L13
	movl	%eax, %edx
	subl	%ebp, %edx
	cmpl	$7, %edx
	jg	.L13
	leal	4(%esi), %edi
	movl	%esi, %ecx
	xorl	%eax, %eax
	movl	$0, (%esi)
	andl	$-4, %edi
	movl	$0, 44(%esi)
	subl	%edi, %ecx
	addl	$48, %ecx
	shrl	$2, %ecx
	rep stosl
	movl	8(%esp), %eax
	cmpl	%eax, %ebp
	jnb	.L6
	movl	%edx, 12(%esp)
	call	__ctype_tolower_loc@PLT
	movl	12(%esp), %edx
	movl	(%eax), %edi
	xorl	%eax, %eax
	.p2align 4,,10
	.p2align 3
.L5:
	movzbl	0(%ebp,%eax), %ecx
	movl	(%edi,%ecx,4), %ecx
	movb	%cl, (%esi,%eax)
	addl	$1, %eax
	cmpl	%edx, %eax
	jne	.L5
.L6:
	movl	8(%esp), %edi
	leal	.LC2@GOTOFF(%ebx), %eax
	subl	$8, %esp
	.cfi_def_cfa_offset 72
	pushl	%eax
	.cfi_def_cfa_offset 76
	addl	$3, %edi
	pushl	%edi
	.cfi_def_cfa_offset 80
	call	strcspn@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 64
	movl	%eax, %ebp
	leal	-1(%eax), %eax
	cmpl	$30, %eax
	ja	.L21
	subl	$4, %esp
	.cfi_def_cfa_offset 68
	leal	8(%esi), %eax
	pushl	%ebp
	.cfi_def_cfa_offset 72
	pushl	%edi
	.cfi_def_cfa_offset 76
	pushl	%eax
	.cfi_def_cfa_offset 80
	call	memcpy@PLT
	popl	%eax
	.cfi_def_cfa_offset 76
	leal	.LC3@GOTOFF(%ebx), %eax
	popl	%edx
	.cfi_def_cfa_offset 72
	pushl	%eax
	.cfi_def_cfa_offset 76
	pushl	%esi
	.cfi_def_cfa_offset 80
	call	strcmp@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 64
	leal	(%edi,%ebp), %edx
	cmpl	$1, %eax
	sbbl	%eax, %eax
	andw	$363, %ax
	addl	$80, %eax
	movw	%ax, 40(%esi)
	movzbl	(%edx), %eax
	cmpb	$58, %al
	je	.L22
.L8:
	testb	%al, %al
	leal	.LC0@GOTOFF(%ebx), %eax
	cmove	%eax, %edx
	xorl	%eax, %eax
	movl	%edx, 44(%esi)
.L1:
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
.L22:
	.cfi_restore_state
	subl	$4, %esp
	.cfi_def_cfa_offset 68
	leal	1(%edx), %edi
	pushl	$10
	.cfi_def_cfa_offset 72
	leal	36(%esp), %eax
	pushl	%eax
	.cfi_def_cfa_offset 76
	pushl	%edi
	.cfi_def_cfa_offset 80
	call	strtol@PLT
	movl	44(%esp), %edx
	addl	$16, %esp
	.cfi_def_cfa_offset 64
	cmpl	%edx, %edi
	je	.L9
	leal	-1(%eax), %ecx
	cmpl	$65534, %ecx
	ja	.L9
	movw	%ax, 40(%esi)
	movzbl	(%edx), %eax
	jmp	.L8
.L13:
	movl	$-1, %eax
	jmp	.L1
.L21:
	movl	$-2, %eax
	jmp	.L1
.L9:
	movl	$-3, %eax
	jmp	.L1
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
