	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	""
.LC1:
	.string	" ,."
.LC2:
	.string	"%s"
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
	subl	$688, %esp
	.cfi_def_cfa_offset 708
	pushl	$127
	.cfi_def_cfa_offset 712
	pushl	712(%esp)
	.cfi_def_cfa_offset 716
	leal	44(%esp), %esi
	pushl	%esi
	.cfi_def_cfa_offset 720
	call	strncpy@PLT
	movb	$0, 175(%esp)
	popl	%eax
	.cfi_def_cfa_offset 716
	leal	.LC1@GOTOFF(%ebx), %eax
	popl	%edx
	.cfi_def_cfa_offset 712
	movl	%eax, 32(%esp)
	pushl	%eax
	.cfi_def_cfa_offset 716
	pushl	%esi
	.cfi_def_cfa_offset 720
	call	strtok@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 704
	movl	%eax, %ebp
	leal	160(%esp), %eax
	movl	$0, 16(%esp)
	movl	%eax, 12(%esp)
	testl	%ebp, %ebp
	je	.L3
	leal	.LC2@GOTOFF(%ebx), %ecx
	xorl	%edi, %edi
	movl	%ecx, 28(%esp)
	.p2align 4,,10
	.p2align 3
.L2:
	movl	12(%esp), %eax
	xorl	%esi, %esi
	movl	%eax, 20(%esp)
	testl	%edi, %edi
	jg	.L9
	jmp	.L10
	.p2align 4,,10
	.p2align 3
.L5:
	addl	$1, %esi
	cmpl	%edi, %esi
	je	.L4
.L9:
	subl	$8, %esp
	.cfi_def_cfa_offset 712
	movl	%esi, %eax
	pushl	%ebp
	.cfi_def_cfa_offset 716
	movl	24(%esp), %edx
	sall	$4, %eax
	addl	%edx, %eax
	pushl	%eax
	.cfi_def_cfa_offset 720
	call	strcmp@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 704
	testl	%eax, %eax
	jne	.L5
.L10:
	cmpl	%esi, %edi
	je	.L32
.L6:
	movl	%esi, %ecx
	movl	16(%esp), %edx
	sall	$4, %ecx
	movl	172(%esp,%ecx), %eax
	addl	$1, %eax
	movl	%eax, 172(%esp,%ecx)
	movl	%edx, %ecx
	sall	$4, %ecx
	cmpl	172(%esp,%ecx), %eax
	cmovle	%edx, %esi
	subl	$8, %esp
	.cfi_def_cfa_offset 712
	movl	%esi, 24(%esp)
	pushl	32(%esp)
	.cfi_def_cfa_offset 716
	pushl	$0
	.cfi_def_cfa_offset 720
	call	strtok@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 704
	movl	%eax, %ebp
	testl	%eax, %eax
	je	.L8
	cmpl	$31, %edi
	jle	.L2
.L8:
	testl	%edi, %edi
	je	.L3
	movl	16(%esp), %eax
	sall	$4, %eax
	leal	160(%esp,%eax), %eax
.L11:
	subl	$8, %esp
	.cfi_def_cfa_offset 712
	pushl	%eax
	.cfi_def_cfa_offset 716
	pushl	720(%esp)
	.cfi_def_cfa_offset 720
	call	strcpy@PLT
	addl	$700, %esp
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
.L32:
	.cfi_def_cfa_offset 704
	.cfi_offset 3, -20
	.cfi_offset 5, -8
	.cfi_offset 6, -16
	.cfi_offset 7, -12
	leal	160(%esp), %eax
	movl	%eax, 20(%esp)
	.p2align 4,,10
	.p2align 3
.L4:
	pushl	%ebp
	.cfi_def_cfa_offset 708
	movl	%edi, %ebp
	addl	$1, %edi
	pushl	32(%esp)
	.cfi_def_cfa_offset 712
	sall	$4, %ebp
	pushl	$12
	.cfi_def_cfa_offset 716
	movl	32(%esp), %eax
	addl	%ebp, %eax
	pushl	%eax
	.cfi_def_cfa_offset 720
	call	snprintf@PLT
	movl	$0, 188(%esp,%ebp)
	addl	$16, %esp
	.cfi_def_cfa_offset 704
	jmp	.L6
.L3:
	leal	.LC0@GOTOFF(%ebx), %eax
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
