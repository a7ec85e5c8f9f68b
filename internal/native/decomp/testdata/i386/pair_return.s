	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"."
	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%edi
	.cfi_def_cfa_offset 8
	.cfi_offset 7, -8
	call	__x86.get_pc_thunk.di
	addl	$_GLOBAL_OFFSET_TABLE_, %edi
	pushl	%esi
	.cfi_def_cfa_offset 12
	.cfi_offset 6, -12
	pushl	%ebx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movl	16(%esp), %ebx
	movl	20(%esp), %ecx
	movl	24(%esp), %eax
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L2:
	cmpb	$47, -1(%eax,%ecx)
	leal	-1(%eax), %edx
	jne	.L19
	movl	%edx, %eax
.L4:
	cmpl	$1, %eax
	ja	.L2
.L19:
	movl	%eax, %edx
	jmp	.L3
	.p2align 4,,10
	.p2align 3
.L22:
	cmpb	$47, -1(%edx,%ecx)
	leal	-1(%edx), %esi
	je	.L6
	movl	%esi, %edx
.L3:
	testl	%edx, %edx
	jne	.L22
.L6:
	cmpl	%eax, %edx
	je	.L12
	subl	%edx, %eax
	addl	%edx, %ecx
	movl	%eax, %edx
	subl	$1, %edx
	jne	.L9
	jmp	.L20
	.p2align 4,,10
	.p2align 3
.L24:
	subl	$1, %edx
	je	.L23
.L9:
	cmpb	$46, (%ecx,%edx)
	jne	.L24
	movl	%ecx, (%ebx)
	movl	%ebx, %eax
	movl	%edx, 4(%ebx)
	popl	%ebx
	.cfi_remember_state
	.cfi_restore 3
	.cfi_def_cfa_offset 12
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 8
	popl	%edi
	.cfi_restore 7
	.cfi_def_cfa_offset 4
	ret	$4
	.p2align 4,,10
	.p2align 3
.L23:
	.cfi_restore_state
	movl	%eax, %edx
	movl	%ecx, (%ebx)
	movl	%ebx, %eax
	movl	%edx, 4(%ebx)
	popl	%ebx
	.cfi_remember_state
	.cfi_restore 3
	.cfi_def_cfa_offset 12
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 8
	popl	%edi
	.cfi_restore 7
	.cfi_def_cfa_offset 4
	ret	$4
	.p2align 4,,10
	.p2align 3
.L12:
	.cfi_restore_state
	leal	.LC0@GOTOFF(%edi), %ecx
.L20:
	movl	$1, %edx
	movl	%ecx, (%ebx)
	movl	%ebx, %eax
	movl	%edx, 4(%ebx)
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 12
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 8
	popl	%edi
	.cfi_restore 7
	.cfi_def_cfa_offset 4
	ret	$4
	.cfi_endproc
	.size	subject, .-subject
	.section	.text.__x86.get_pc_thunk.di,"axG",@progbits,__x86.get_pc_thunk.di,comdat
	.globl	__x86.get_pc_thunk.di
	.hidden	__x86.get_pc_thunk.di
	.type	__x86.get_pc_thunk.di, @function
__x86.get_pc_thunk.di:
	.cfi_startproc
	movl	(%esp), %edi
	ret
	.cfi_endproc
	.section	.note.GNU-stack,"",@progbits
