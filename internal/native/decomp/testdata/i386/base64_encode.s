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
	call	__x86.get_pc_thunk.si
	addl	$_GLOBAL_OFFSET_TABLE_, %esi
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	subl	$16, %esp
	.cfi_def_cfa_offset 36
	movl	44(%esp), %ebx
	movl	36(%esp), %edx
	testl	%ebx, %ebx
	je	.L12
	movzwl	.LC0@GOTOFF(%esi), %edi
	movl	%edx, (%esp)
	movl	$1, %eax
	movw	%di, 14(%esp)
	leal	digits.0@GOTOFF(%esi), %edi
	movl	%edi, 4(%esp)
	jmp	.L8
	.p2align 4,,10
	.p2align 3
.L19:
	movl	40(%esp), %ecx
	movl	4(%esp), %esi
	movzbl	1(%ecx,%eax), %edi
	orl	%edi, %edx
	movzwl	14(%esp), %edi
	movl	%edx, %ebp
	shrl	$18, %ebp
	movl	%edi, %ecx
	movb	(%esi,%ebp), %cl
	movl	%edx, %ebp
	shrl	$12, %ebp
	movl	%ecx, %edi
	andl	$63, %ebp
	movl	%edi, %ecx
	movb	(%esi,%ebp), %ch
	movl	(%esp), %esi
	movw	%cx, (%esi)
	cmpl	%ebx, %eax
	jnb	.L5
.L10:
	movl	%edx, %edi
	movl	4(%esp), %esi
	shrl	$6, %edi
	andl	$63, %edi
	movzbl	(%esi,%edi), %ecx
	movl	(%esp), %esi
	movb	%cl, 2(%esi)
	cmpl	%ebx, 8(%esp)
	jnb	.L9
.L6:
	movl	4(%esp), %ecx
	andl	$63, %edx
	movzbl	(%ecx,%edx), %edx
.L7:
	addl	$4, (%esp)
	movl	(%esp), %ecx
	movb	%dl, -1(%ecx)
	leal	3(%eax), %edx
	addl	$2, %eax
	cmpl	%ebx, %eax
	jnb	.L18
	movl	%edx, %eax
.L8:
	movl	40(%esp), %esi
	movzbl	-1(%esi,%eax), %edx
	sall	$16, %edx
	cmpl	%ebx, %eax
	jnb	.L3
	movzbl	(%esi,%eax), %esi
	sall	$8, %esi
	orl	%esi, %edx
.L3:
	leal	1(%eax), %edi
	movl	%edi, 8(%esp)
	cmpl	%ebx, %edi
	jb	.L19
	movl	4(%esp), %esi
	movzwl	14(%esp), %edi
	movl	%edx, %ebp
	shrl	$18, %ebp
	movl	%edi, %ecx
	movb	(%esi,%ebp), %cl
	movl	%edx, %ebp
	shrl	$12, %ebp
	movl	%ecx, %edi
	andl	$63, %ebp
	movl	%edi, %ecx
	movb	(%esi,%ebp), %ch
	movl	(%esp), %esi
	movw	%cx, (%esi)
	cmpl	%ebx, %eax
	jb	.L10
	movl	(%esp), %edx
	movb	$61, 2(%edx)
.L9:
	movl	$61, %edx
	jmp	.L7
	.p2align 4,,10
	.p2align 3
.L5:
	movl	(%esp), %ecx
	movb	$61, 2(%ecx)
	jmp	.L6
	.p2align 4,,10
	.p2align 3
.L18:
	movl	36(%esp), %edx
	movb	$0, (%ecx)
	movl	%ecx, %eax
	addl	$16, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 12
	subl	%edx, %eax
	popl	%edi
	.cfi_restore 7
	.cfi_def_cfa_offset 8
	popl	%ebp
	.cfi_restore 5
	.cfi_def_cfa_offset 4
	ret
	.p2align 4,,10
	.p2align 3
.L12:
	.cfi_restore_state
	movl	%edx, %ecx
	xorl	%eax, %eax
	movb	$0, (%ecx)
	addl	$16, %esp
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
	.section	.rodata
	.align 32
	.type	digits.0, @object
	.size	digits.0, 65
digits.0:
	.string	"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	.section	.rodata.cst2,"aM",@progbits,2
	.align 2
.LC0:
	.byte	0
	.byte	0
	.section	.text.__x86.get_pc_thunk.si,"axG",@progbits,__x86.get_pc_thunk.si,comdat
	.globl	__x86.get_pc_thunk.si
	.hidden	__x86.get_pc_thunk.si
	.type	__x86.get_pc_thunk.si, @function
__x86.get_pc_thunk.si:
	.cfi_startproc
	movl	(%esp), %esi
	ret
	.cfi_endproc
	.section	.note.GNU-stack,"",@progbits
