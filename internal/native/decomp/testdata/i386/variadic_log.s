	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"%03d [%s] %s\n"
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
	subl	$60, %esp
	.cfi_def_cfa_offset 80
	movl	80(%esp), %esi
	cmpl	%esi, threshold@GOTOFF(%ebx)
	jg	.L5
	cmpl	$3, %esi
	jle	.L8
.L5:
	addl	$60, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	xorl	%edi, %edi
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	movl	%edi, %eax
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
.L8:
	.cfi_restore_state
	leal	88(%esp), %eax
	pushl	%eax
	.cfi_def_cfa_offset 84
	pushl	88(%esp)
	.cfi_def_cfa_offset 88
	pushl	$48
	.cfi_def_cfa_offset 92
	leal	12(%esp), %ebp
	pushl	%ebp
	.cfi_def_cfa_offset 96
	call	vsnprintf@PLT
	movl	%ebp, %esp
	.cfi_def_cfa_offset 80
	movl	%eax, %edi
	cmpl	$47, %eax
	jg	.L9
.L3:
	cmpl	$3, %esi
	jne	.L4
	movl	$0, threshold@GOTOFF(%ebx)
.L4:
	movl	lines@GOTOFF(%ebx), %eax
	subl	$12, %esp
	.cfi_def_cfa_offset 92
	addl	$1, %eax
	movl	%eax, lines@GOTOFF(%ebx)
	pushl	%ebp
	.cfi_def_cfa_offset 96
	pushl	names.0@GOTOFF(%ebx,%esi,4)
	.cfi_def_cfa_offset 100
	pushl	%eax
	.cfi_def_cfa_offset 104
	leal	.LC0@GOTOFF(%ebx), %eax
	pushl	%eax
	.cfi_def_cfa_offset 108
	movl	stdout@GOT(%ebx), %eax
	pushl	(%eax)
	.cfi_def_cfa_offset 112
	call	fprintf@PLT
	addl	$32, %esp
	.cfi_def_cfa_offset 80
	movl	%edi, %eax
	addl	$60, %esp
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
.L9:
	.cfi_restore_state
	movl	$3026478, 44(%esp)
	jmp	.L3
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.str1.1
.LC1:
	.string	"debug"
.LC2:
	.string	"info"
.LC3:
	.string	"warning"
.LC4:
	.string	"error"
	.section	.data.rel.ro.local,"aw"
	.align 4
	.type	names.0, @object
	.size	names.0, 16
names.0:
	.long	.LC1
	.long	.LC2
	.long	.LC3
	.long	.LC4
	.local	lines
	.comm	lines,4,4
	.data
	.align 4
	.type	threshold, @object
	.size	threshold, 4
threshold:
	.long	1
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
