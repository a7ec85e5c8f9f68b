	.text
	.section	.text.unlikely,"ax",@progbits
.LCOLDB0:
	.text
.LHOTB0:
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	call	__x86.get_pc_thunk.bp
	addl	$_GLOBAL_OFFSET_TABLE_, %ebp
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
	movl	32(%esp), %eax
	testl	%eax, %eax
	jle	.L18
	leal	-1(%eax), %edi
	xorl	%ebx, %ebx
	movl	%edi, (%esp)
.L2:
	movl	24(%esp), %eax
	movl	28(%esp), %esi
	movl	28(%esp), %edi
	movzbl	(%eax,%ebx), %edx
	movl	%edx, %eax
	andl	$3, %eax
	leal	(%esi,%eax,4), %esi
	movl	24(%esp), %eax
	movsbl	1(%eax,%ebx), %ecx
	movl	%ecx, %eax
	andl	$3, %eax
	movl	(%edi,%eax,4), %edi
	movl	%edx, %eax
	shrb	$4, %al
	cmpb	$-97, %dl
	ja	.L20
	movzbl	%al, %eax
	movl	.L5@GOTOFF(%ebp,%eax,4), %edx
	addl	%ebp, %edx
	jmp	*%edx
	.section	.rodata
	.align 4
	.align 4
.L5:
	.long	.L1@GOTOFF
	.long	.L13@GOTOFF
	.long	.L12@GOTOFF
	.long	.L11@GOTOFF
	.long	.L10@GOTOFF
	.long	.L9@GOTOFF
	.long	.L8@GOTOFF
	.long	.L7@GOTOFF
	.long	.L6@GOTOFF
	.long	.L4@GOTOFF
	.text
	.p2align 4,,10
	.p2align 3
.L6:
	movl	(%esi), %eax
	subl	$1, %eax
	movl	%eax, (%esi)
.L15:
	addl	%ebx, %ecx
	testl	%eax, %eax
	cmovne	%ecx, %ebx
.L17:
	subl	$1, (%esp)
	movl	(%esp), %eax
	addl	$2, %ebx
	cmpl	$-1, %eax
	jne	.L2
.L18:
	movl	$-1, %ebx
.L1:
	addl	$4, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 20
	movl	%ebx, %eax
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
	sarl	%cl, (%esi)
	jmp	.L17
	.p2align 4,,10
	.p2align 3
.L8:
	testl	%edi, %edi
	je	.L21
	movl	(%esi), %eax
	cltd
	idivl	%edi
	movl	%edx, (%esi)
	jmp	.L17
	.p2align 4,,10
	.p2align 3
.L9:
	movl	(%esi), %eax
	imull	%edi, %eax
	movl	%eax, (%esi)
	jmp	.L17
	.p2align 4,,10
	.p2align 3
.L10:
	subl	%edi, (%esi)
	jmp	.L17
	.p2align 4,,10
	.p2align 3
.L11:
	addl	%edi, (%esi)
	jmp	.L17
	.p2align 4,,10
	.p2align 3
.L12:
	movl	%edi, (%esi)
	jmp	.L17
	.p2align 4,,10
	.p2align 3
.L13:
	movl	%ecx, (%esi)
	jmp	.L17
	.p2align 4,,10
	.p2align 3
.L4:
	movl	(%esi), %eax
	jmp	.L15
.L21:
	movl	$-2, %ebx
	jmp	.L1
	.cfi_endproc
	.section	.text.unlikely
	.cfi_startproc
	.type	subject.cold, @function
subject.cold:
.LFSB11:
.L20:
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -20
	.cfi_offset 5, -8
	.cfi_offset 6, -16
	.cfi_offset 7, -12
	movl	$-3, %ebx
	jmp	.L1
	.cfi_endproc
	.text
	.size	subject, .-subject
	.section	.text.unlikely
	.size	subject.cold, .-subject.cold
.LCOLDE0:
	.text
.LHOTE0:
	.section	.text.__x86.get_pc_thunk.bp,"axG",@progbits,__x86.get_pc_thunk.bp,comdat
	.globl	__x86.get_pc_thunk.bp
	.hidden	__x86.get_pc_thunk.bp
	.type	__x86.get_pc_thunk.bp, @function
__x86.get_pc_thunk.bp:
	.cfi_startproc
	movl	(%esp), %ebp
	ret
	.cfi_endproc
	.section	.note.GNU-stack,"",@progbits
