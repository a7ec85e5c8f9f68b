	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"%s/%s"
.LC1:
	.string	"/"
	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	movl	%esp, %ebp
	.cfi_def_cfa_register 5
	pushl	%edi
	pushl	%esi
	pushl	%ebx
	.cfi_offset 7, -12
	.cfi_offset 6, -16
	.cfi_offset 3, -20
	call	__x86.get_pc_thunk.bx
	addl	$_GLOBAL_OFFSET_TABLE_, %ebx
	subl	$40, %esp
	movl	16(%ebp), %esi
	pushl	8(%ebp)
	call	strlen@PLT
	popl	%edx
	pushl	12(%ebp)
	movl	%eax, %edi
	call	strlen@PLT
	addl	$16, %esp
	addl	%edi, %eax
	leal	29(%eax), %ecx
	leal	2(%eax), %edx
	andl	$-16, %ecx
	leal	35(,%eax,4), %eax
	subl	%ecx, %esp
	andl	$-16, %eax
	leal	15(%esp), %edi
	subl	%eax, %esp
	leal	15(%esp), %eax
	andl	$-16, %edi
	subl	$12, %esp
	andl	$-16, %eax
	movl	%eax, -32(%ebp)
	leal	.LC0@GOTOFF(%ebx), %eax
	pushl	12(%ebp)
	pushl	8(%ebp)
	pushl	%eax
	pushl	%edx
	pushl	%edi
	call	snprintf@PLT
	addl	$24, %esp
	leal	.LC1@GOTOFF(%ebx), %eax
	movl	%eax, -28(%ebp)
	pushl	%eax
	pushl	%edi
	call	strtok@PLT
	addl	$16, %esp
	testl	%eax, %eax
	je	.L2
	xorl	%edi, %edi
	jmp	.L7
	.p2align 4,,10
	.p2align 3
.L23:
	cmpb	$46, 1(%eax)
	jne	.L4
	cmpb	$0, 2(%eax)
	jne	.L4
	xorl	%eax, %eax
	testl	%edi, %edi
	setg	%al
	subl	%eax, %edi
.L5:
	subl	$8, %esp
	pushl	-28(%ebp)
	pushl	$0
	call	strtok@PLT
	addl	$16, %esp
	testl	%eax, %eax
	je	.L22
.L7:
	cmpb	$46, (%eax)
	je	.L23
.L4:
	cmpb	$46, (%eax)
	jne	.L13
	cmpb	$0, 1(%eax)
	je	.L5
	.p2align 4,,10
	.p2align 3
.L13:
	movl	-32(%ebp), %ecx
	movl	%eax, (%ecx,%edi,4)
	addl	$1, %edi
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L22:
	testl	%edi, %edi
	je	.L24
	movb	$0, (%esi)
	jle	.L1
	movl	-32(%ebp), %edx
	leal	(%edx,%edi,4), %eax
	movl	%eax, -36(%ebp)
	.p2align 4,,10
	.p2align 3
.L12:
	movl	(%edx), %ecx
	subl	$12, %esp
	movl	%edx, -32(%ebp)
	movl	%ecx, -28(%ebp)
	pushl	%esi
	call	strlen@PLT
	popl	%edx
	popl	%ecx
	movl	-28(%ebp), %ecx
	movb	$47, (%esi,%eax)
	leal	1(%esi,%eax), %eax
	pushl	%ecx
	pushl	%eax
	call	strcpy@PLT
	movl	-32(%ebp), %edx
	movl	-36(%ebp), %eax
	addl	$16, %esp
	addl	$4, %edx
	cmpl	%eax, %edx
	jne	.L12
.L1:
	leal	-12(%ebp), %esp
	movl	%edi, %eax
	popl	%ebx
	.cfi_remember_state
	.cfi_restore 3
	popl	%esi
	.cfi_restore 6
	popl	%edi
	.cfi_restore 7
	popl	%ebp
	.cfi_restore 5
	.cfi_def_cfa 4, 4
	ret
	.p2align 4,,10
	.p2align 3
.L24:
	.cfi_restore_state
	movl	$47, %ebx
	movl	%edi, %eax
	movw	%bx, (%esi)
	leal	-12(%ebp), %esp
	popl	%ebx
	.cfi_remember_state
	.cfi_restore 3
	popl	%esi
	.cfi_restore 6
	popl	%edi
	.cfi_restore 7
	popl	%ebp
	.cfi_restore 5
	.cfi_def_cfa 4, 4
	ret
	.p2align 4,,10
	.p2align 3
.L2:
	.cfi_restore_state
	movl	$47, %edi
	movw	%di, (%esi)
	leal	-12(%ebp), %esp
	xorl	%edi, %edi
	popl	%ebx
	.cfi_restore 3
	movl	%edi, %eax
	popl	%esi
	.cfi_restore 6
	popl	%edi
	.cfi_restore 7
	popl	%ebp
	.cfi_restore 5
	.cfi_def_cfa 4, 4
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
