	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"%u %s: "
	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	movl	$1431655766, %eax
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
	subl	$24, %esp
	.cfi_def_cfa_offset 44
	movl	52(%esp), %ecx
	movl	44(%esp), %edi
	movl	48(%esp), %ebp
	imull	%ecx
	movl	%ecx, %eax
	sarl	$31, %eax
	subl	%eax, %edx
	movl	%ecx, %eax
	leal	(%edx,%edx,2), %edx
	subl	%edx, %eax
	movl	count.0@GOTOFF(%ebx), %edx
	pushl	names.1@GOTOFF(%ebx,%eax,4)
	.cfi_def_cfa_offset 48
	leal	.LC0@GOTOFF(%ebx), %eax
	addl	$1, %edx
	pushl	%edx
	.cfi_def_cfa_offset 52
	pushl	%eax
	.cfi_def_cfa_offset 56
	pushl	%ebp
	.cfi_def_cfa_offset 60
	pushl	%edi
	.cfi_def_cfa_offset 64
	movl	%edx, count.0@GOTOFF(%ebx)
	call	snprintf@PLT
	movl	%eax, %esi
	leal	80(%esp), %eax
	addl	$32, %esp
	.cfi_def_cfa_offset 32
	subl	%esi, %ebp
	addl	%esi, %edi
	pushl	%eax
	.cfi_def_cfa_offset 36
	pushl	48(%esp)
	.cfi_def_cfa_offset 40
	pushl	%ebp
	.cfi_def_cfa_offset 44
	pushl	%edi
	.cfi_def_cfa_offset 48
	call	vsnprintf@PLT
	addl	$28, %esp
	.cfi_def_cfa_offset 20
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	addl	%esi, %eax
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
	.local	count.0
	.comm	count.0,4,4
	.section	.rodata.str1.1
.LC1:
	.string	"debug"
.LC2:
	.string	"info"
.LC3:
	.string	"warning"
	.section	.data.rel.ro.local,"aw"
	.align 4
	.type	names.1, @object
	.size	names.1, 12
names.1:
	.long	.LC1
	.long	.LC2
	.long	.LC3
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
