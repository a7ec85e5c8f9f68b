	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"%08x "
.LC1:
	.string	" %02x"
.LC2:
	.string	""
.LC3:
	.string	"%*s  |%s|\n"
.LC4:
	.string	"  %02x"
	.text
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
	subl	$92, %esp
	.cfi_def_cfa_offset 112
	movl	116(%esp), %edx
	movl	%eax, 16(%esp)
	testl	%edx, %edx
	je	.L1
	movl	112(%esp), %edx
	leal	.LC0@GOTOFF(%eax), %esi
	movl	$0, 12(%esp)
	movl	%esi, 44(%esp)
	movl	%edx, 20(%esp)
	leal	63(%esp), %edx
	movl	%edx, 32(%esp)
	leal	.LC2@GOTOFF(%eax), %edx
	movl	%edx, 36(%esp)
	leal	.LC3@GOTOFF(%eax), %edx
	leal	.LC4@GOTOFF(%eax), %eax
	movl	%edx, 40(%esp)
	movl	%eax, 28(%esp)
	.p2align 4,,10
	.p2align 3
.L7:
	subl	$8, %esp
	.cfi_def_cfa_offset 120
	movl	20(%esp), %edi
	movl	128(%esp), %eax
	addl	%edi, %eax
	pushl	%eax
	.cfi_def_cfa_offset 124
	pushl	56(%esp)
	.cfi_def_cfa_offset 128
	movl	32(%esp), %ebx
	call	printf@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 112
	cmpl	116(%esp), %edi
	jnb	.L11
	leal	.LC1@GOTOFF(%ebx), %eax
	xorl	%esi, %esi
	movl	%eax, 24(%esp)
	jmp	.L6
	.p2align 4,,10
	.p2align 3
.L18:
	subl	$8, %esp
	.cfi_def_cfa_offset 120
	pushl	%ebx
	.cfi_def_cfa_offset 124
	pushl	36(%esp)
	.cfi_def_cfa_offset 128
	movl	32(%esp), %ebx
	call	printf@PLT
	movl	%edi, %eax
	addl	$16, %esp
	.cfi_def_cfa_offset 112
	cmpb	$95, %al
	movl	$46, %eax
	cmovnb	%eax, %ebp
	movl	%ebp, %eax
	movb	%al, 62(%esp,%esi)
	cmpl	$16, %esi
	je	.L12
	movl	12(%esp), %eax
	addl	%esi, %eax
	cmpl	116(%esp), %eax
	jnb	.L17
.L6:
	movl	20(%esp), %eax
	movzbl	(%eax,%esi), %ebp
	movl	%ebp, %eax
	leal	-32(%ebp), %edi
	movzbl	%al, %ebx
	movl	%esi, %eax
	addl	$1, %esi
	cmpl	$8, %eax
	jne	.L18
	subl	$8, %esp
	.cfi_def_cfa_offset 120
	pushl	%ebx
	.cfi_def_cfa_offset 124
	pushl	40(%esp)
	.cfi_def_cfa_offset 128
	movl	32(%esp), %ebx
	call	printf@PLT
	movl	%edi, %eax
	addl	$16, %esp
	.cfi_def_cfa_offset 112
	cmpb	$95, %al
	movl	$46, %eax
	cmovb	%ebp, %eax
	movb	%al, 71(%esp)
	movl	12(%esp), %eax
	addl	%esi, %eax
	cmpl	116(%esp), %eax
	jb	.L6
.L17:
	leal	0(,%esi,4), %eax
	movl	%esi, %ecx
	subl	%eax, %ecx
	xorl	%eax, %eax
	cmpl	$8, %esi
	setbe	%al
	leal	48(%ecx,%eax), %eax
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L12:
	xorl	%eax, %eax
.L3:
	movb	$0, 63(%esp,%esi)
	pushl	32(%esp)
	.cfi_def_cfa_offset 116
	pushl	40(%esp)
	.cfi_def_cfa_offset 120
	pushl	%eax
	.cfi_def_cfa_offset 124
	pushl	52(%esp)
	.cfi_def_cfa_offset 128
	movl	32(%esp), %ebx
	call	printf@PLT
	addl	$16, 28(%esp)
	movl	28(%esp), %eax
	addl	$16, 36(%esp)
	addl	$16, %esp
	.cfi_def_cfa_offset 112
	cmpl	116(%esp), %eax
	jb	.L7
.L1:
	addl	$92, %esp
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
.L11:
	.cfi_restore_state
	movl	$49, %eax
	xorl	%esi, %esi
	jmp	.L3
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
