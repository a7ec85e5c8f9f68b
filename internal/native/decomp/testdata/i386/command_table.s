	.text
	.p2align 4
	.type	add, @function
add:
	.cfi_startproc
	movl	4(%esp), %eax
	movl	8(%esp), %edx
	addl	%edx, (%eax)
	xorl	%eax, %eax
	ret
	.cfi_endproc
	.size	add, .-add
	.p2align 4
	.type	scale, @function
scale:
	.cfi_startproc
	movl	4(%esp), %edx
	movl	(%edx), %eax
	imull	8(%esp), %eax
	movl	%eax, (%edx)
	xorl	%eax, %eax
	ret
	.cfi_endproc
	.size	scale, .-scale
	.p2align 4
	.type	divide, @function
divide:
	.cfi_startproc
	pushl	%ebx
	.cfi_def_cfa_offset 8
	.cfi_offset 3, -8
	movl	12(%esp), %ecx
	movl	8(%esp), %ebx
	testl	%ecx, %ecx
	je	.L6
	movl	(%ebx), %eax
	cltd
	idivl	%ecx
	movl	%eax, (%ebx)
	xorl	%eax, %eax
	popl	%ebx
	.cfi_remember_state
	.cfi_restore 3
	.cfi_def_cfa_offset 4
	ret
	.p2align 4,,10
	.p2align 3
.L6:
	.cfi_restore_state
	movl	$-2, %eax
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 4
	ret
	.cfi_endproc
	.size	divide, .-divide
	.p2align 4
	.type	clear, @function
clear:
	.cfi_startproc
	movl	4(%esp), %eax
	movl	8(%esp), %edx
	movl	%edx, (%eax)
	movl	$1, %eax
	ret
	.cfi_endproc
	.size	clear, .-clear
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	" "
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
	subl	$36, %esp
	.cfi_def_cfa_offset 56
	movl	56(%esp), %eax
	movl	60(%esp), %edi
	movl	%eax, 20(%esp)
	leal	.LC0@GOTOFF(%ebx), %eax
	leal	commands@GOTOFF(%ebx), %esi
	pushl	%eax
	.cfi_def_cfa_offset 60
	pushl	%edi
	.cfi_def_cfa_offset 64
	call	strcspn@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	movl	%eax, %ebp
.L12:
	movl	(%esi), %ecx
	subl	$4, %esp
	.cfi_def_cfa_offset 52
	pushl	%ebp
	.cfi_def_cfa_offset 56
	pushl	%edi
	.cfi_def_cfa_offset 60
	pushl	%ecx
	.cfi_def_cfa_offset 64
	movl	%ecx, 24(%esp)
	call	strncmp@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	testl	%eax, %eax
	jne	.L10
	movl	8(%esp), %ecx
	cmpb	$0, (%ecx,%ebp)
	jne	.L10
	cmpb	$0, 8(%esi)
	je	.L19
	addl	%ebp, %edi
	cmpb	$0, (%edi)
	je	.L16
	subl	$4, %esp
	.cfi_def_cfa_offset 52
	movl	4(%esi), %esi
	pushl	$10
	.cfi_def_cfa_offset 56
	pushl	$0
	.cfi_def_cfa_offset 60
	pushl	%edi
	.cfi_def_cfa_offset 64
	call	strtol@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 48
	jmp	.L15
	.p2align 4,,10
	.p2align 3
.L10:
	addl	$12, %esi
	leal	48+commands@GOTOFF(%ebx), %eax
	cmpl	%eax, %esi
	jne	.L12
	movl	$-1, %eax
.L9:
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
.L19:
	.cfi_restore_state
	movl	4(%esi), %esi
.L15:
	movl	%eax, 52(%esp)
	movl	12(%esp), %eax
	movl	%eax, 48(%esp)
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
	jmp	*%eax
.L16:
	.cfi_restore_state
	movl	$-3, %eax
	jmp	.L9
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.str1.1
.LC1:
	.string	"add"
.LC2:
	.string	"scale"
.LC3:
	.string	"divide"
.LC4:
	.string	"clear"
	.section	.data.rel.ro.local,"aw"
	.align 32
	.type	commands, @object
	.size	commands, 48
commands:
	.long	.LC1
	.long	add
	.byte	1
	.zero	3
	.long	.LC2
	.long	scale
	.byte	1
	.zero	3
	.long	.LC3
	.long	divide
	.byte	1
	.zero	3
	.long	.LC4
	.long	clear
	.byte	0
	.zero	3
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
