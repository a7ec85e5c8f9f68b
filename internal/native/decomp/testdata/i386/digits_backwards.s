	.text
	.globl	__udivmoddi4
	.section	.rodata.str1.4,"aMS",@progbits,1
	.align 4
.LC0:
	.string	"0123456789abcdefghijklmnopqrstuvwxyz"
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
	subl	$140, %esp
	.cfi_def_cfa_offset 160
	movl	%eax, 12(%esp)
	movl	168(%esp), %eax
	movl	164(%esp), %edi
	movl	%eax, %ebp
	testl	%eax, %eax
	jns	.L2
	negl	%edi
	adcl	$0, %ebp
	negl	%ebp
.L2:
	movl	172(%esp), %edx
	leal	40(%esp), %ebx
	xorl	%ecx, %ecx
	movl	%edi, (%esp)
	movl	%ebx, 24(%esp)
	leal	127(%esp), %esi
	movl	%edx, 16(%esp)
	movl	12(%esp), %edx
	movb	$0, 127(%esp)
	leal	.LC0@GOTOFF(%edx), %ebx
	movl	%ecx, 20(%esp)
	movl	%ebx, 28(%esp)
	movl	%ebp, 4(%esp)
	movl	%eax, 36(%esp)
	.p2align 4,,10
	.p2align 3
.L3:
	subl	$12, %esp
	.cfi_def_cfa_offset 172
	pushl	36(%esp)
	.cfi_def_cfa_offset 176
	movl	32(%esp), %edi
	movl	36(%esp), %ebp
	pushl	%ebp
	.cfi_def_cfa_offset 180
	pushl	%edi
	.cfi_def_cfa_offset 184
	pushl	28(%esp)
	.cfi_def_cfa_offset 188
	pushl	28(%esp)
	.cfi_def_cfa_offset 192
	movl	44(%esp), %ebx
	call	__udivmoddi4@PLT
	movl	60(%esp), %ecx
	addl	72(%esp), %ecx
	addl	$32, %esp
	.cfi_def_cfa_offset 160
	movzbl	(%ecx), %ecx
	movl	(%esp), %ebx
	movl	%esi, 32(%esp)
	subl	$1, %esi
	movl	%eax, (%esp)
	cmpl	%edi, %ebx
	movb	%cl, (%esi)
	movl	4(%esp), %ecx
	movl	%edx, 4(%esp)
	sbbl	%ebp, %ecx
	jnc	.L3
	movl	36(%esp), %eax
	testl	%eax, %eax
	jns	.L4
	movl	32(%esp), %eax
	movb	$45, -1(%esi)
	leal	-2(%eax), %esi
.L4:
	subl	$8, %esp
	.cfi_def_cfa_offset 168
	pushl	%esi
	.cfi_def_cfa_offset 172
	pushl	172(%esp)
	.cfi_def_cfa_offset 176
	movl	28(%esp), %ebx
	call	strcpy@PLT
	addl	$156, %esp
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
