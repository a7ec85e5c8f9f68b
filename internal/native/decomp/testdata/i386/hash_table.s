	.text
	.p2align 4
	.type	find, @function
find:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	pushl	%edi
	.cfi_def_cfa_offset 12
	.cfi_offset 7, -12
	movl	%ecx, %edi
	pushl	%esi
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	movl	%edx, %esi
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	call	__x86.get_pc_thunk.bx
	addl	$_GLOBAL_OFFSET_TABLE_, %ebx
	subl	$28, %esp
	.cfi_def_cfa_offset 48
	movl	%eax, 8(%esp)
	movzbl	(%ecx), %eax
	testb	%al, %al
	je	.L7
	movl	$-2128831035, %edx
	.p2align 4,,10
	.p2align 3
.L3:
	xorl	%edx, %eax
	addl	$1, %ecx
	imull	$16777619, %eax, %edx
	movzbl	(%ecx), %eax
	testb	%al, %al
	jne	.L3
.L2:
	leal	-1(%esi), %eax
	movl	%eax, 12(%esp)
	movl	%eax, %ebp
	jmp	.L14
	.p2align 4,,10
	.p2align 3
.L16:
	subl	$8, %esp
	.cfi_def_cfa_offset 56
	pushl	%edi
	.cfi_def_cfa_offset 60
	pushl	%eax
	.cfi_def_cfa_offset 64
	call	strcmp@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	testl	%eax, %eax
	je	.L1
	leal	1(%ebp), %edx
	movl	12(%esp), %ebp
.L14:
	movl	8(%esp), %eax
	andl	%edx, %ebp
	leal	(%eax,%ebp,8), %esi
	movl	(%esi), %eax
	testl	%eax, %eax
	jne	.L16
.L1:
	addl	$28, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	%esi, %eax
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
.L7:
	.cfi_restore_state
	movl	$-2128831035, %edx
	jmp	.L2
	.cfi_endproc
	.size	find, .-find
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
	movl	%eax, 12(%esp)
	movl	48(%esp), %eax
	movl	4(%eax), %edi
	movl	8(%eax), %eax
	leal	(%edi,%edi), %edx
	movl	%eax, 4(%esp)
	sall	$2, %eax
	leal	(%edx,%edi), %ecx
	cmpl	%ecx, %eax
	jb	.L36
	testl	%edi, %edi
	jne	.L20
	subl	$8, %esp
	.cfi_def_cfa_offset 56
	pushl	$8
	.cfi_def_cfa_offset 60
	pushl	$4
	.cfi_def_cfa_offset 64
	movl	28(%esp), %ebx
	call	calloc@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	movl	%eax, %ebp
	testl	%eax, %eax
	je	.L23
	movl	48(%esp), %eax
	movl	$4, 8(%esp)
	movl	(%eax), %esi
.L26:
	subl	$12, %esp
	.cfi_def_cfa_offset 60
	pushl	%esi
	.cfi_def_cfa_offset 64
	movl	28(%esp), %ebx
	call	free@PLT
	movl	64(%esp), %eax
	movl	24(%esp), %edi
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	movl	%ebp, (%eax)
	movl	%edi, 4(%eax)
.L19:
	movl	52(%esp), %ecx
	movl	8(%esp), %edx
	movl	%ebp, %eax
	call	find
	movl	%eax, %esi
	movl	(%eax), %eax
	testl	%eax, %eax
	je	.L37
.L27:
	movl	4(%esi), %eax
	addl	$1, %eax
	movl	%eax, 4(%esi)
.L17:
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
.L20:
	.cfi_restore_state
	movl	%edx, 8(%esp)
	subl	$8, %esp
	.cfi_def_cfa_offset 56
	pushl	$8
	.cfi_def_cfa_offset 60
	pushl	%edx
	.cfi_def_cfa_offset 64
	movl	28(%esp), %ebx
	movl	%edx, 20(%esp)
	call	calloc@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	movl	%eax, %ebp
	testl	%eax, %eax
	je	.L23
	movl	48(%esp), %eax
	xorl	%ebx, %ebx
	movl	(%eax), %esi
	.p2align 4,,10
	.p2align 3
.L25:
	movl	(%esi,%ebx,8), %ecx
	testl	%ecx, %ecx
	je	.L24
	movl	4(%esp), %edx
	movl	%ebp, %eax
	call	find
	movl	(%esi,%ebx,8), %edx
	movl	4(%esi,%ebx,8), %ecx
	movl	%edx, (%eax)
	movl	%ecx, 4(%eax)
.L24:
	addl	$1, %ebx
	cmpl	%ebx, %edi
	jne	.L25
	jmp	.L26
	.p2align 4,,10
	.p2align 3
.L36:
	movl	48(%esp), %eax
	movl	%edi, 8(%esp)
	movl	(%eax), %ebp
	jmp	.L19
	.p2align 4,,10
	.p2align 3
.L37:
	subl	$12, %esp
	.cfi_def_cfa_offset 60
	pushl	64(%esp)
	.cfi_def_cfa_offset 64
	movl	28(%esp), %ebx
	call	strdup@PLT
	movl	%eax, (%esi)
	movl	64(%esp), %eax
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	addl	$1, 8(%eax)
	jmp	.L27
.L23:
	orl	$-1, %eax
	jmp	.L17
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
