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
	movl	20(%esp), %edi
	call	__x86.get_pc_thunk.bx
	addl	$_GLOBAL_OFFSET_TABLE_, %ebx
	movzbl	(%edi), %eax
	testb	%al, %al
	je	.L23
	movl	%edi, %edx
	movl	%edi, %ecx
	xorl	%esi, %esi
.L43:
	movl	.L5@GOTOFF(%ebx,%esi,4), %ebp
	addl	%ebx, %ebp
	jmp	*%ebp
	.section	.rodata
	.align 4
	.align 4
.L5:
	.long	.L24@GOTOFF
	.long	.L10@GOTOFF
	.long	.L9@GOTOFF
	.long	.L8@GOTOFF
	.long	.L7@GOTOFF
	.long	.L6@GOTOFF
	.long	.L4@GOTOFF
	.text
	.p2align 4,,10
	.p2align 3
.L14:
	testb	%al, %al
	je	.L15
	.p2align 4,,10
	.p2align 3
.L9:
	cmpb	$10, %al
	jne	.L49
	addl	$1, %edx
	movb	$10, (%ecx)
	leal	1(%ecx), %esi
	movzbl	(%edx), %eax
	testb	%al, %al
	je	.L47
.L11:
	cmpb	$47, %al
	je	.L16
	movl	%esi, %ecx
.L12:
	cmpb	$34, %al
	je	.L4
	addl	$1, %edx
	movb	%al, (%ecx)
	leal	1(%ecx), %esi
	movzbl	(%edx), %eax
	testb	%al, %al
	jne	.L11
.L47:
	movl	%esi, %ecx
.L15:
	movl	%ecx, %eax
	movb	$0, (%ecx)
	popl	%ebx
	.cfi_remember_state
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	subl	%edi, %eax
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
.L16:
	.cfi_restore_state
	addl	$1, %edx
	movb	$47, (%esi)
	leal	1(%esi), %ecx
	movzbl	(%edx), %eax
	testb	%al, %al
	je	.L15
.L10:
	cmpb	$47, %al
	je	.L29
	cmpb	$42, %al
	jne	.L12
.L29:
	addl	$1, %edx
	subl	$1, %ecx
	cmpb	$47, %al
	movzbl	(%edx), %eax
	je	.L14
.L46:
	testb	%al, %al
	je	.L15
.L8:
	movl	$3, %esi
	cmpb	$42, %al
	je	.L20
.L17:
	movzbl	1(%edx), %eax
	addl	$1, %edx
	testb	%al, %al
	jne	.L43
	jmp	.L15
	.p2align 4,,10
	.p2align 3
.L20:
	movzbl	1(%edx), %eax
	addl	$1, %edx
	testb	%al, %al
	je	.L15
.L7:
	cmpb	$47, %al
	jne	.L50
	addl	$1, %edx
	movb	$32, (%ecx)
	leal	1(%ecx), %esi
	movzbl	(%edx), %eax
	testb	%al, %al
	jne	.L11
	movl	%esi, %ecx
	jmp	.L15
	.p2align 4,,10
	.p2align 3
.L21:
	addl	$1, %edx
	movb	$92, (%ecx)
	leal	1(%ecx), %esi
	movzbl	(%edx), %eax
	movl	%esi, %ecx
	testb	%al, %al
	je	.L15
	.p2align 4,,10
	.p2align 3
.L4:
	addl	$1, %edx
	movb	%al, (%ecx)
	leal	1(%ecx), %esi
	movzbl	(%edx), %eax
	movl	%esi, %ecx
	testb	%al, %al
	je	.L15
.L6:
	cmpb	$92, %al
	je	.L21
	cmpb	$34, %al
	jne	.L4
	addl	$1, %edx
	movb	$34, (%ecx)
	leal	1(%ecx), %esi
	movzbl	(%edx), %eax
	testb	%al, %al
	jne	.L11
	movl	%esi, %ecx
	jmp	.L15
	.p2align 4,,10
	.p2align 3
.L49:
	movl	$2, %esi
	jmp	.L17
	.p2align 4,,10
	.p2align 3
.L50:
	cmpb	$42, %al
	je	.L20
	addl	$1, %edx
	movzbl	(%edx), %eax
	jmp	.L46
	.p2align 4,,10
	.p2align 3
.L23:
	movl	%edi, %ecx
	xorl	%eax, %eax
	movb	$0, (%ecx)
	popl	%ebx
	.cfi_remember_state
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
.L24:
	.cfi_restore_state
	movl	%ecx, %esi
	jmp	.L11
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
