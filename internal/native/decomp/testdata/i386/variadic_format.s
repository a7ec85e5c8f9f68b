	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"%d"
.LC1:
	.string	"%lld"
.LC2:
	.string	"%.2f"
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
	subl	$12, %esp
	.cfi_def_cfa_offset 32
	movl	36(%esp), %ecx
	movzbl	(%ecx), %eax
	testb	%al, %al
	je	.L14
	movl	32(%esp), %esi
	leal	40(%esp), %edi
	jmp	.L13
	.p2align 4,,10
	.p2align 3
.L24:
	movb	%al, (%esi)
	movl	%ecx, %ebp
	addl	$1, %esi
.L4:
	movzbl	1(%ebp), %eax
	leal	1(%ebp), %ecx
	testb	%al, %al
	je	.L23
.L13:
	leal	1(%ecx), %ebp
	cmpb	$37, %al
	jne	.L24
	movzbl	1(%ecx), %ecx
	leal	-99(%ecx), %eax
	cmpb	$16, %al
	ja	.L5
	movzbl	%al, %eax
	movl	.L7@GOTOFF(%ebx,%eax,4), %edx
	addl	%ebx, %edx
	jmp	*%edx
	.section	.rodata
	.align 4
	.align 4
.L7:
	.long	.L11@GOTOFF
	.long	.L10@GOTOFF
	.long	.L5@GOTOFF
	.long	.L9@GOTOFF
	.long	.L5@GOTOFF
	.long	.L5@GOTOFF
	.long	.L5@GOTOFF
	.long	.L5@GOTOFF
	.long	.L5@GOTOFF
	.long	.L5@GOTOFF
	.long	.L5@GOTOFF
	.long	.L5@GOTOFF
	.long	.L5@GOTOFF
	.long	.L5@GOTOFF
	.long	.L8@GOTOFF
	.long	.L5@GOTOFF
	.long	.L6@GOTOFF
	.text
	.p2align 4,,10
	.p2align 3
.L5:
	movb	%cl, (%esi)
	movzbl	1(%ebp), %eax
	addl	$1, %esi
	leal	1(%ebp), %ecx
	testb	%al, %al
	jne	.L13
.L23:
	movb	$0, (%esi)
	movl	%esi, %eax
	subl	32(%esp), %eax
	addl	$12, %esp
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
.L6:
	.cfi_restore_state
	movl	%edi, %eax
	addl	$4, %edi
	movl	(%eax), %ecx
	movzbl	(%ecx), %eax
	testb	%al, %al
	je	.L4
	.p2align 4,,10
	.p2align 3
.L12:
	addl	$1, %ecx
	movb	%al, (%esi)
	addl	$1, %esi
	movzbl	(%ecx), %eax
	testb	%al, %al
	jne	.L12
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L8:
	movl	%edi, %eax
	addl	$8, %edi
	pushl	4(%eax)
	.cfi_def_cfa_offset 36
	pushl	(%eax)
	.cfi_def_cfa_offset 40
	leal	.LC1@GOTOFF(%ebx), %eax
.L21:
	pushl	%eax
	.cfi_def_cfa_offset 44
	pushl	%esi
	.cfi_def_cfa_offset 48
	call	sprintf@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 32
	addl	%eax, %esi
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L9:
	movl	%edi, %eax
	addl	$8, %edi
	pushl	4(%eax)
	.cfi_remember_state
	.cfi_def_cfa_offset 36
	pushl	(%eax)
	.cfi_def_cfa_offset 40
	leal	.LC2@GOTOFF(%ebx), %eax
	jmp	.L21
	.p2align 4,,10
	.p2align 3
.L10:
	.cfi_restore_state
	movl	%edi, %eax
	subl	$4, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 36
	addl	$4, %edi
	pushl	(%eax)
	.cfi_def_cfa_offset 40
	leal	.LC0@GOTOFF(%ebx), %eax
	jmp	.L21
	.p2align 4,,10
	.p2align 3
.L11:
	.cfi_restore_state
	movl	%edi, %eax
	addl	$1, %esi
	addl	$4, %edi
	movl	(%eax), %eax
	movb	%al, -1(%esi)
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L14:
	movl	32(%esp), %esi
	xorl	%eax, %eax
	movb	$0, (%esi)
	addl	$12, %esp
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
