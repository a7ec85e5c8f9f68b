	.text
	.p2align 4
	.type	sum, @function
sum:
	.cfi_startproc
	pushl	%esi
	.cfi_def_cfa_offset 8
	.cfi_offset 6, -8
	movl	%eax, %esi
	pushl	%ebx
	.cfi_def_cfa_offset 12
	.cfi_offset 3, -12
	subl	$4, %esp
	.cfi_def_cfa_offset 16
	call	product
	movl	%eax, %ebx
	movl	(%esi), %eax
	movzbl	(%eax), %ecx
	leal	-43(%ecx), %edx
	andl	$253, %edx
	jne	.L1
	.p2align 4,,10
	.p2align 3
.L12:
	leal	1(%eax), %edx
	movl	%edx, (%esi)
	cmpb	$43, (%eax)
	movl	%esi, %eax
	je	.L11
	call	product
	negl	%eax
	addl	%eax, %ebx
.L13:
	movl	(%esi), %eax
	movzbl	(%eax), %ecx
	leal	-43(%ecx), %edx
	andl	$253, %edx
	je	.L12
.L1:
	addl	$4, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 12
	movl	%ebx, %eax
	popl	%ebx
	.cfi_restore 3
	.cfi_def_cfa_offset 8
	popl	%esi
	.cfi_restore 6
	.cfi_def_cfa_offset 4
	ret
	.p2align 4,,10
	.p2align 3
.L11:
	.cfi_restore_state
	call	product
	addl	%eax, %ebx
	jmp	.L13
	.cfi_endproc
	.size	sum, .-sum
	.p2align 4
	.type	atom, @function
atom:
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
	movl	$1, %esi
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	movl	%eax, %ebx
	subl	$28, %esp
	.cfi_def_cfa_offset 48
	movl	(%eax), %ecx
	.p2align 4,,10
	.p2align 3
.L18:
	movzbl	(%ecx), %edx
	cmpb	$32, %dl
	jne	.L15
	leal	1(%ecx), %eax
	.p2align 4,,10
	.p2align 3
.L16:
	movl	%eax, (%ebx)
	movl	%eax, %ecx
	movzbl	(%eax), %edx
	addl	$1, %eax
	cmpb	$32, %dl
	je	.L16
.L15:
	cmpb	$45, %dl
	jne	.L17
	addl	$1, %ecx
	negl	%esi
	movl	%ecx, (%ebx)
	jmp	.L18
	.p2align 4,,10
	.p2align 3
.L17:
	cmpb	$40, %dl
	je	.L35
	subl	$48, %edx
	movl	(%ebx), %ecx
	cmpb	$9, %dl
	ja	.L22
	movzbl	(%ecx), %edi
	leal	-48(%edi), %eax
	cmpb	$9, %al
	ja	.L27
	leal	1(%ecx), %eax
	movl	%eax, 12(%esp)
	xorl	%eax, %eax
	.p2align 4,,10
	.p2align 3
.L23:
	movl	12(%esp), %ecx
	leal	(%eax,%eax,4), %edx
	movl	%ecx, (%ebx)
	movsbl	-1(%ecx), %eax
	movzbl	(%ecx), %edi
	leal	-48(%eax,%edx,2), %eax
	leal	1(%ecx), %edx
	leal	-48(%edi), %ebp
	movl	%edx, 12(%esp)
	movl	%ebp, %edx
	cmpb	$9, %dl
	jbe	.L23
	imull	%esi, %eax
	leal	1(%ecx), %edx
	movl	%edi, %ecx
	cmpb	$32, %cl
	je	.L24
.L14:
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
.L22:
	.cfi_restore_state
	movl	$1, 4(%ebx)
	movzbl	(%ecx), %edi
	xorl	%eax, %eax
.L21:
	leal	1(%ecx), %edx
	movl	%edi, %ecx
	cmpb	$32, %cl
	jne	.L14
	.p2align 4,,10
	.p2align 3
.L24:
	movl	%edx, (%ebx)
	addl	$1, %edx
	cmpb	$32, -1(%edx)
	je	.L24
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
.L35:
	.cfi_restore_state
	addl	$1, %ecx
	movl	%ebx, %eax
	movl	%ecx, (%ebx)
	call	sum
	movl	(%ebx), %ecx
	cmpb	$41, (%ecx)
	je	.L36
	movl	$1, 4(%ebx)
	imull	%esi, %eax
	movzbl	(%ecx), %edi
	jmp	.L21
.L36:
	imull	%esi, %eax
	leal	1(%ecx), %edx
	movl	%edx, (%ebx)
	movzbl	1(%ecx), %edi
	movl	%edx, %ecx
	jmp	.L21
.L27:
	xorl	%eax, %eax
	jmp	.L21
	.cfi_endproc
	.size	atom, .-atom
	.p2align 4
	.type	product, @function
product:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	movl	%eax, %ebp
	pushl	%edi
	.cfi_def_cfa_offset 12
	.cfi_offset 7, -12
	pushl	%esi
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	subl	$12, %esp
	.cfi_def_cfa_offset 32
	call	atom
	movl	0(%ebp), %edx
	movl	%eax, %esi
	movzbl	(%edx), %eax
	subl	$37, %eax
	cmpb	$10, %al
	ja	.L37
	movl	$-1058, %ecx
	btl	%eax, %ecx
	jc	.L37
	movl	$-1058, %edi
	.p2align 4,,10
	.p2align 3
.L43:
	leal	1(%edx), %eax
	movl	%eax, 0(%ebp)
	movl	%ebp, %eax
	movzbl	(%edx), %ebx
	call	atom
	movl	%eax, %ecx
	cmpb	$42, %bl
	je	.L47
	testl	%eax, %eax
	jne	.L41
	movl	$2, 4(%ebp)
.L40:
	movl	0(%ebp), %edx
	movzbl	(%edx), %eax
	subl	$37, %eax
	cmpb	$10, %al
	ja	.L37
	btl	%eax, %edi
	jnc	.L43
.L37:
	addl	$12, %esp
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
.L47:
	.cfi_restore_state
	imull	%eax, %esi
	jmp	.L40
	.p2align 4,,10
	.p2align 3
.L41:
	movl	%esi, %eax
	cltd
	idivl	%ecx
	movl	%eax, %esi
	cmpb	$47, %bl
	je	.L40
	movl	%edx, %esi
	jmp	.L40
	.cfi_endproc
	.size	product, .-product
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	subl	$28, %esp
	.cfi_def_cfa_offset 32
	movl	32(%esp), %eax
	movl	$0, 12(%esp)
	movl	%eax, 8(%esp)
	leal	8(%esp), %eax
	call	sum
	movl	12(%esp), %edx
	testl	%edx, %edx
	jne	.L48
	movl	8(%esp), %ecx
	cmpb	$0, (%ecx)
	jne	.L50
	movl	36(%esp), %ecx
	movl	%eax, (%ecx)
.L48:
	movl	%edx, %eax
	addl	$28, %esp
	.cfi_remember_state
	.cfi_def_cfa_offset 4
	ret
	.p2align 4,,10
	.p2align 3
.L50:
	.cfi_restore_state
	movl	$3, %edx
	addl	$28, %esp
	.cfi_def_cfa_offset 4
	movl	%edx, %eax
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
