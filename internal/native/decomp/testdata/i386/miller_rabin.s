	.text
	.globl	__umoddi3
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	movl	$1, %eax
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
	subl	$76, %esp
	.cfi_def_cfa_offset 96
	movl	96(%esp), %edi
	movl	100(%esp), %ebp
	cmpl	%edi, %eax
	movl	$0, %eax
	movl	%edi, 8(%esp)
	sbbl	%ebp, %eax
	movl	%ebp, 12(%esp)
	movl	$0, %eax
	jnc	.L1
	addl	$-1, %edi
	movl	%edi, %eax
	adcl	$-1, %ebp
	movl	%edi, 40(%esp)
	andl	$1, %eax
	movl	%ebp, 44(%esp)
	orl	$0, %eax
	jne	.L24
	xorl	%ecx, %ecx
	movl	%edi, %eax
	movl	%ebp, %edx
	.p2align 4,,10
	.p2align 3
.L4:
	shrdl	$1, %edx, %eax
	addl	$1, %ecx
	shrl	%edx
	movl	%eax, %esi
	andl	$1, %esi
	orl	$0, %esi
	je	.L4
	movl	%eax, 56(%esp)
	movl	%edx, 60(%esp)
.L3:
	leal	bases.0@GOTOFF(%ebx), %esi
	movl	%ecx, 48(%esp)
	leal	6(%esi), %eax
	movl	%esi, %edi
	movl	%eax, 52(%esp)
.L20:
	movzbl	(%edi), %eax
	xorl	%edx, %edx
	movl	%edx, 28(%esp)
	movl	%eax, 24(%esp)
	pushl	%edx
	.cfi_def_cfa_offset 100
	pushl	%eax
	.cfi_def_cfa_offset 104
	pushl	20(%esp)
	.cfi_def_cfa_offset 108
	pushl	20(%esp)
	.cfi_def_cfa_offset 112
	call	__umoddi3@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 96
	orl	%eax, %edx
	je	.L68
	movl	56(%esp), %eax
	movl	60(%esp), %edx
	movl	%edi, %ebp
	movl	$1, 16(%esp)
	movl	$0, 20(%esp)
	movl	%eax, 32(%esp)
	movl	%edx, 36(%esp)
	.p2align 4,,10
	.p2align 3
.L5:
	movl	32(%esp), %eax
	andl	$1, %eax
	orl	$0, %eax
	jne	.L69
	movl	36(%esp), %edx
	movl	32(%esp), %eax
	shrdl	$1, %edx, %eax
	shrl	%edx
	movl	%eax, 32(%esp)
	movl	%edx, 36(%esp)
	pushl	12(%esp)
	.cfi_def_cfa_offset 100
	pushl	12(%esp)
	.cfi_def_cfa_offset 104
	pushl	36(%esp)
	.cfi_def_cfa_offset 108
	pushl	36(%esp)
	.cfi_def_cfa_offset 112
	call	__umoddi3@PLT
	movl	44(%esp), %ecx
	addl	$16, %esp
	.cfi_def_cfa_offset 96
	movl	%eax, %esi
	movl	24(%esp), %eax
	movl	%edx, %edi
	orl	%eax, %ecx
	je	.L11
.L22:
	movl	24(%esp), %eax
	movl	28(%esp), %edx
	movl	$0, 24(%esp)
	movl	$0, 28(%esp)
	movl	%eax, (%esp)
	movl	%edx, 4(%esp)
	.p2align 4,,10
	.p2align 3
.L13:
	movl	(%esp), %eax
	andl	$1, %eax
	orl	$0, %eax
	je	.L12
	movl	24(%esp), %eax
	movl	28(%esp), %edx
	pushl	12(%esp)
	.cfi_def_cfa_offset 100
	pushl	12(%esp)
	.cfi_def_cfa_offset 104
	addl	%esi, %eax
	adcl	%edi, %edx
	pushl	%edx
	.cfi_def_cfa_offset 108
	pushl	%eax
	.cfi_def_cfa_offset 112
	call	__umoddi3@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 96
	movl	%eax, 24(%esp)
	movl	%edx, 28(%esp)
.L12:
	movl	4(%esp), %edx
	movl	(%esp), %eax
	shldl	$1, %esi, %edi
	addl	%esi, %esi
	shrdl	$1, %edx, %eax
	shrl	%edx
	movl	%eax, (%esp)
	movl	%edx, 4(%esp)
	pushl	12(%esp)
	.cfi_def_cfa_offset 100
	pushl	12(%esp)
	.cfi_def_cfa_offset 104
	pushl	%edi
	.cfi_def_cfa_offset 108
	pushl	%esi
	.cfi_def_cfa_offset 112
	call	__umoddi3@PLT
	movl	20(%esp), %ecx
	addl	$16, %esp
	.cfi_def_cfa_offset 96
	movl	%eax, %esi
	movl	(%esp), %eax
	movl	%edx, %edi
	orl	%eax, %ecx
	jne	.L13
.L11:
	movl	32(%esp), %eax
	movl	36(%esp), %ecx
	orl	%eax, %ecx
	jne	.L5
.L70:
	movl	16(%esp), %eax
	movl	20(%esp), %edx
	movl	%ebp, %edi
	xorl	$1, %eax
	orl	%edx, %eax
	je	.L14
	movl	16(%esp), %eax
	movl	20(%esp), %edx
	xorl	40(%esp), %eax
	xorl	44(%esp), %edx
	orl	%edx, %eax
	je	.L26
	cmpl	$1, 48(%esp)
	jle	.L26
	movl	%edi, 24(%esp)
	movl	$1, %ebp
	.p2align 4,,10
	.p2align 3
.L19:
	pushl	12(%esp)
	.cfi_def_cfa_offset 100
	pushl	12(%esp)
	.cfi_def_cfa_offset 104
	pushl	28(%esp)
	.cfi_def_cfa_offset 108
	pushl	28(%esp)
	.cfi_def_cfa_offset 112
	call	__umoddi3@PLT
	movl	36(%esp), %ecx
	addl	$16, %esp
	.cfi_def_cfa_offset 96
	movl	%eax, %esi
	movl	16(%esp), %eax
	movl	%edx, %edi
	orl	%eax, %ecx
	je	.L16
	movl	32(%esp), %eax
	movl	36(%esp), %edx
	movl	%eax, (%esp)
	movl	%edx, 4(%esp)
	.p2align 4,,10
	.p2align 3
.L18:
	movl	16(%esp), %eax
	andl	$1, %eax
	orl	$0, %eax
	je	.L17
	movl	(%esp), %eax
	movl	4(%esp), %edx
	pushl	12(%esp)
	.cfi_def_cfa_offset 100
	pushl	12(%esp)
	.cfi_def_cfa_offset 104
	addl	%esi, %eax
	adcl	%edi, %edx
	pushl	%edx
	.cfi_def_cfa_offset 108
	pushl	%eax
	.cfi_def_cfa_offset 112
	call	__umoddi3@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 96
	movl	%eax, (%esp)
	movl	%edx, 4(%esp)
.L17:
	movl	20(%esp), %edx
	movl	16(%esp), %eax
	shldl	$1, %esi, %edi
	addl	%esi, %esi
	shrdl	$1, %edx, %eax
	shrl	%edx
	movl	%eax, 16(%esp)
	movl	%edx, 20(%esp)
	pushl	12(%esp)
	.cfi_def_cfa_offset 100
	pushl	12(%esp)
	.cfi_def_cfa_offset 104
	pushl	%edi
	.cfi_def_cfa_offset 108
	pushl	%esi
	.cfi_def_cfa_offset 112
	call	__umoddi3@PLT
	movl	36(%esp), %ecx
	addl	$16, %esp
	.cfi_def_cfa_offset 96
	movl	%eax, %esi
	movl	16(%esp), %eax
	movl	%edx, %edi
	orl	%eax, %ecx
	jne	.L18
	movl	48(%esp), %eax
	addl	$1, %ebp
	cmpl	%eax, %ebp
	jge	.L64
	movl	40(%esp), %eax
	movl	44(%esp), %edx
	xorl	(%esp), %eax
	xorl	4(%esp), %edx
	orl	%edx, %eax
	je	.L64
.L21:
	movl	(%esp), %eax
	movl	4(%esp), %edx
	movl	%eax, 16(%esp)
	movl	%edx, 20(%esp)
	jmp	.L19
	.p2align 4,,10
	.p2align 3
.L69:
	pushl	12(%esp)
	.cfi_def_cfa_offset 100
	pushl	12(%esp)
	.cfi_def_cfa_offset 104
	pushl	28(%esp)
	.cfi_def_cfa_offset 108
	pushl	28(%esp)
	.cfi_def_cfa_offset 112
	call	__umoddi3@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 96
	movl	%edx, %edi
	movl	28(%esp), %edx
	movl	%eax, %esi
	movl	24(%esp), %eax
	movl	%edx, %ecx
	orl	%eax, %ecx
	je	.L7
	movl	%eax, (%esp)
	movl	%edx, 4(%esp)
	movl	$0, 16(%esp)
	movl	$0, 20(%esp)
	.p2align 4,,10
	.p2align 3
.L9:
	movl	(%esp), %eax
	andl	$1, %eax
	orl	$0, %eax
	je	.L8
	movl	16(%esp), %eax
	movl	20(%esp), %edx
	pushl	12(%esp)
	.cfi_def_cfa_offset 100
	pushl	12(%esp)
	.cfi_def_cfa_offset 104
	addl	%esi, %eax
	adcl	%edi, %edx
	pushl	%edx
	.cfi_def_cfa_offset 108
	pushl	%eax
	.cfi_def_cfa_offset 112
	call	__umoddi3@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 96
	movl	%eax, 16(%esp)
	movl	%edx, 20(%esp)
.L8:
	movl	4(%esp), %edx
	movl	(%esp), %eax
	shldl	$1, %esi, %edi
	addl	%esi, %esi
	shrdl	$1, %edx, %eax
	shrl	%edx
	movl	%eax, (%esp)
	movl	%edx, 4(%esp)
	pushl	12(%esp)
	.cfi_def_cfa_offset 100
	pushl	12(%esp)
	.cfi_def_cfa_offset 104
	pushl	%edi
	.cfi_def_cfa_offset 108
	pushl	%esi
	.cfi_def_cfa_offset 112
	call	__umoddi3@PLT
	movl	20(%esp), %ecx
	addl	$16, %esp
	.cfi_def_cfa_offset 96
	movl	%eax, %esi
	movl	(%esp), %eax
	movl	%edx, %edi
	orl	%eax, %ecx
	jne	.L9
	movl	36(%esp), %edx
	movl	32(%esp), %eax
	shrdl	$1, %edx, %eax
	shrl	%edx
	movl	%eax, 32(%esp)
	movl	%edx, 36(%esp)
	pushl	12(%esp)
	.cfi_def_cfa_offset 100
	pushl	12(%esp)
	.cfi_def_cfa_offset 104
	pushl	36(%esp)
	.cfi_def_cfa_offset 108
	pushl	36(%esp)
	.cfi_def_cfa_offset 112
	call	__umoddi3@PLT
	addl	$16, %esp
	.cfi_def_cfa_offset 96
	movl	%eax, %esi
	movl	%edx, %edi
	jmp	.L22
.L64:
	movl	24(%esp), %edi
.L15:
	movl	40(%esp), %eax
	movl	44(%esp), %edx
	xorl	(%esp), %eax
	xorl	4(%esp), %edx
	orl	%edx, %eax
	jne	.L66
.L14:
	addl	$1, %edi
	cmpl	%edi, 52(%esp)
	jne	.L20
	movl	$1, %eax
.L1:
	addl	$76, %esp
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
.L16:
	.cfi_restore_state
	addl	$1, %ebp
	cmpl	%ebp, 48(%esp)
	jle	.L66
	movl	16(%esp), %eax
	movl	20(%esp), %edx
	movl	%eax, (%esp)
	movl	%edx, 4(%esp)
	jmp	.L21
.L7:
	movl	36(%esp), %edx
	movl	32(%esp), %eax
	shrdl	$1, %edx, %eax
	shrl	%edx
	movl	%eax, 32(%esp)
	movl	24(%esp), %eax
	movl	%edx, 36(%esp)
	movl	36(%esp), %ecx
	movl	%eax, 16(%esp)
	movl	32(%esp), %eax
	movl	28(%esp), %edx
	orl	%eax, %ecx
	movl	%edx, 20(%esp)
	jne	.L5
	jmp	.L70
.L26:
	movl	16(%esp), %eax
	movl	20(%esp), %edx
	movl	%eax, (%esp)
	movl	%edx, 4(%esp)
	jmp	.L15
.L68:
	movl	24(%esp), %eax
	movl	28(%esp), %edx
	xorl	8(%esp), %eax
	xorl	12(%esp), %edx
	orl	%edx, %eax
	sete	%al
	addl	$76, %esp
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
.L66:
	.cfi_restore_state
	xorl	%eax, %eax
	jmp	.L1
.L24:
	movl	40(%esp), %eax
	movl	44(%esp), %edx
	xorl	%ecx, %ecx
	movl	%eax, 56(%esp)
	movl	%edx, 60(%esp)
	jmp	.L3
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata
	.align 4
	.type	bases.0, @object
	.size	bases.0, 6
bases.0:
	.ascii	"\002\003\005\007\013\r"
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
