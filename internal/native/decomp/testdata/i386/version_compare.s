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
	subl	$28, %esp
	.cfi_def_cfa_offset 48
	movl	48(%esp), %edi
	movl	52(%esp), %esi
	movl	%eax, 12(%esp)
	movzbl	(%edi), %edx
	movzbl	(%esi), %ebp
	.p2align 4,,10
	.p2align 3
.L2:
	movl	%ebp, %eax
	orb	%dl, %al
	jne	.L17
	xorl	%eax, %eax
.L1:
	addl	$28, %esp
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
.L17:
	.cfi_restore_state
	movl	12(%esp), %ebx
	movb	%dl, 10(%esp)
	call	__ctype_b_loc@PLT
	movzbl	10(%esp), %ecx
	movl	(%eax), %eax
	movl	%ecx, %edx
	movzwl	(%eax,%ecx,2), %ebx
	andw	$2048, %bx
	je	.L3
	movl	%ebp, %ecx
	movzbl	%cl, %ecx
	movzwl	(%eax,%ecx,2), %ecx
	movw	%cx, 10(%esp)
	testb	$8, %ch
	jne	.L51
.L3:
	movl	%ebp, %eax
	cmpb	%al, %dl
	jne	.L52
	movzbl	1(%edi), %edx
	movzbl	1(%esi), %ebp
	addl	$1, %edi
	addl	$1, %esi
	jmp	.L2
	.p2align 4,,10
	.p2align 3
.L51:
	cmpb	$48, %dl
	jne	.L4
	.p2align 4,,10
	.p2align 3
.L5:
	movzbl	1(%edi), %edx
	addl	$1, %edi
	cmpb	$48, %dl
	je	.L5
	movzbl	%dl, %ebx
	movw	%cx, 10(%esp)
	movzwl	(%eax,%ebx,2), %ebx
	andw	$2048, %bx
.L4:
	movl	%ebp, %ecx
	cmpb	$48, %cl
	jne	.L53
	.p2align 4,,10
	.p2align 3
.L6:
	movzbl	1(%esi), %ecx
	addl	$1, %esi
	cmpb	$48, %cl
	je	.L6
	movl	%ecx, %ebp
	movzwl	(%eax,%ecx,2), %ecx
	movw	%cx, 10(%esp)
	testw	%bx, %bx
	je	.L9
.L7:
	movzwl	10(%esp), %ecx
	xorl	%ebp, %ebp
	jmp	.L10
	.p2align 4,,10
	.p2align 3
.L14:
	testl	%ebp, %ebp
	jne	.L12
	movsbl	%dl, %ebp
	movsbl	(%esi), %edx
	subl	%edx, %ebp
.L12:
	movzbl	1(%edi), %ecx
	addl	$1, %edi
	addl	$1, %esi
	movzwl	(%eax,%ecx,2), %ebx
	movl	%ecx, %edx
	andw	$2048, %bx
	je	.L48
	movzbl	(%esi), %ecx
	movzwl	(%eax,%ecx,2), %ecx
.L10:
	andb	$8, %ch
	jne	.L14
	movl	%ebp, %ecx
	testw	%bx, %bx
	jne	.L23
.L13:
	movzbl	(%esi), %ebp
	movl	%ebp, %ebx
	movzbl	%bl, %edx
	testb	$8, 1(%eax,%edx,2)
	jne	.L20
	movl	%ecx, %eax
	testl	%ecx, %ecx
	jne	.L15
	movzbl	(%edi), %edx
	jmp	.L2
	.p2align 4,,10
	.p2align 3
.L48:
	movl	%ebp, %ecx
	jmp	.L13
	.p2align 4,,10
	.p2align 3
.L52:
	movl	$-1, %eax
	cmpb	$126, %dl
	je	.L1
	movl	%ebp, %ebx
	cmpb	%bl, %dl
	jge	.L23
	cmpb	$126, %bl
	jne	.L1
.L23:
	addl	$28, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	$1, %eax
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
.L53:
	.cfi_restore_state
	testw	%bx, %bx
	jne	.L7
.L20:
	movl	$-1, %eax
	jmp	.L1
.L9:
	testw	$2048, 10(%esp)
	je	.L2
	jmp	.L20
	.p2align 4,,10
	.p2align 3
.L15:
	sarl	$31, %eax
	orl	$1, %eax
	jmp	.L1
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
