	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"no data"
.LC1:
	.string	"truncated chunk"
.LC2:
	.string	"not a wave file"
.LC3:
	.string	"data before format"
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
	subl	$4, %esp
	.cfi_def_cfa_offset 24
	leal	.LC2@GOTOFF(%eax), %edx
	movl	28(%esp), %esi
	movl	24(%esp), %ebx
	movl	%eax, (%esp)
	cmpl	$11, %esi
	jbe	.L1
	cmpl	$1179011410, (%ebx)
	jne	.L1
	cmpl	$1163280727, 8(%ebx)
	jne	.L1
	movl	32(%esp), %eax
	xorl	%edx, %edx
	leal	-8(%esi), %edi
	movl	$12, %ecx
	movw	%dx, (%eax)
	movl	$20, %edx
	cmpl	$19, %esi
	jbe	.L7
	movl	%esi, 28(%esp)
	jmp	.L6
	.p2align 4,,10
	.p2align 3
.L4:
	cmpl	$1635017060, 0(%ebp)
	je	.L26
.L5:
	addl	$1, %eax
	andl	$-2, %eax
	leal	8(%ecx,%eax), %ecx
	leal	8(%ecx), %edx
	cmpl	%edx, 28(%esp)
	jb	.L7
.L6:
	addl	%ebx, %edx
	movzbl	-3(%edx), %ebp
	movzbl	-2(%edx), %eax
	sall	$8, %ebp
	sall	$16, %eax
	orl	%ebp, %eax
	movzbl	-4(%edx), %ebp
	orl	%eax, %ebp
	movzbl	-1(%edx), %eax
	sall	$24, %eax
	orl	%ebp, %eax
	movl	%edi, %ebp
	subl	%ecx, %ebp
	cmpl	%eax, %ebp
	jb	.L11
	leal	(%ebx,%ecx), %ebp
	cmpl	$544501094, 0(%ebp)
	jne	.L4
	cmpl	$15, %eax
	jbe	.L4
	movzwl	2(%edx), %ebp
	movl	32(%esp), %esi
	movw	%bp, (%esi)
	movl	4(%edx), %ebp
	movl	%ebp, 4(%esi)
	movzwl	14(%edx), %edx
	movw	%dx, 2(%esi)
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L7:
	movl	(%esp), %eax
	leal	.LC0@GOTOFF(%eax), %edx
.L1:
	addl	$4, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	%edx, %eax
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
.L11:
	.cfi_restore_state
	movl	(%esp), %eax
	addl	$4, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 12
	leal	.LC1@GOTOFF(%eax), %edx
	popl	%edi
	.cfi_restore 7
	.cfi_def_cfa_offset 8
	popl	%ebp
	.cfi_restore 5
	.cfi_def_cfa_offset 4
	movl	%edx, %eax
	ret
	.p2align 4,,10
	.p2align 3
.L26:
	.cfi_restore_state
	movl	32(%esp), %edi
	movzwl	(%edi), %ebx
	movl	(%esp), %edi
	leal	.LC3@GOTOFF(%edi), %edx
	testw	%bx, %bx
	je	.L1
	movl	32(%esp), %edi
	movzwl	2(%edi), %ecx
	cmpw	$7, %cx
	jbe	.L1
	shrw	$3, %cx
	xorl	%edx, %edx
	movzwl	%cx, %ecx
	imull	%ebx, %ecx
	divl	%ecx
	xorl	%edx, %edx
	movl	%eax, 8(%edi)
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
