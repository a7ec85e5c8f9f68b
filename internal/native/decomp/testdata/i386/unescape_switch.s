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
	movl	24(%esp), %ecx
	movzbl	(%ecx), %edx
	testb	%dl, %dl
	je	.L18
	movl	20(%esp), %eax
	jmp	.L17
	.p2align 4,,10
	.p2align 3
.L27:
	addl	$1, %ecx
.L4:
	movb	%dl, (%eax)
	addl	$1, %eax
.L5:
	movzbl	(%ecx), %edx
	testb	%dl, %dl
	je	.L26
.L17:
	cmpb	$92, %dl
	jne	.L27
	movzbl	1(%ecx), %edx
	leal	2(%ecx), %ebp
	cmpb	$10, %dl
	je	.L19
	leal	-34(%edx), %ebx
	cmpb	$82, %bl
	ja	.L21
	movzbl	%bl, %ebx
	movl	.L8@GOTOFF(%esi,%ebx,4), %edi
	addl	%esi, %edi
	jmp	*%edi
	.section	.rodata
	.align 4
	.align 4
.L8:
	.long	.L22@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L22@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L14@GOTOFF
	.long	.L14@GOTOFF
	.long	.L14@GOTOFF
	.long	.L14@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L22@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L13@GOTOFF
	.long	.L12@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L11@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L10@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L21@GOTOFF
	.long	.L9@GOTOFF
	.long	.L21@GOTOFF
	.long	.L7@GOTOFF
	.text
	.p2align 4,,10
	.p2align 3
.L21:
	movl	$-1, %eax
.L1:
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
	.p2align 4,,10
	.p2align 3
.L26:
	.cfi_restore_state
	subl	20(%esp), %eax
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
	.p2align 4,,10
	.p2align 3
.L14:
	.cfi_restore_state
	movzbl	2(%ecx), %edi
	subl	$48, %edx
	leal	-48(%edi), %ebx
	cmpb	$7, %bl
	ja	.L22
	movzbl	3(%ecx), %edi
	leal	(%ebx,%edx,8), %edx
	leal	-48(%edi), %ebx
	cmpb	$7, %bl
	ja	.L28
	addl	$4, %ecx
	leal	(%ebx,%edx,8), %edx
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L22:
	movl	%ebp, %ecx
	jmp	.L4
.L7:
	movl	%ebp, %ecx
	movl	$9, %edx
	jmp	.L4
.L9:
	movl	%ebp, %ecx
	movl	$13, %edx
	jmp	.L4
.L10:
	movl	%ebp, %ecx
	movl	$10, %edx
	jmp	.L4
.L11:
	movl	%ebp, %ecx
	movl	$12, %edx
	jmp	.L4
.L12:
	movl	%ebp, %ecx
	movl	$8, %edx
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L19:
	movl	%ebp, %ecx
	jmp	.L5
.L18:
	xorl	%eax, %eax
	jmp	.L1
.L13:
	movl	%ebp, %ecx
	movl	$7, %edx
	jmp	.L4
.L28:
	addl	$3, %ecx
	jmp	.L4
	.cfi_endproc
	.size	subject, .-subject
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
