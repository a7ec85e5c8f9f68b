	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	pushl	%ebp
	.cfi_def_cfa_offset 8
	.cfi_offset 5, -8
	xorl	%ebp, %ebp
	pushl	%edi
	.cfi_def_cfa_offset 12
	.cfi_offset 7, -12
	pushl	%esi
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushl	%ebx
	.cfi_def_cfa_offset 20
	.cfi_offset 3, -20
	movl	24(%esp), %esi
	movzbl	(%esi), %eax
	testb	%al, %al
	je	.L1
	cmpb	$61, %al
	je	.L1
	xorl	%ecx, %ecx
	xorl	%ebx, %ebx
	jmp	.L9
	.p2align 4,,10
	.p2align 3
.L33:
	movl	20(%esp), %edi
	subl	$2, %ecx
	movl	%ebx, %eax
	shrl	%cl, %eax
	movb	%al, (%edi,%ebp)
	addl	$1, %ebp
.L8:
	movzbl	1(%esi), %eax
	addl	$1, %esi
	testb	%al, %al
	je	.L1
	cmpb	$61, %al
	je	.L1
.L9:
	movsbl	%al, %edi
	leal	-65(%edi), %edx
	cmpl	$25, %edx
	jbe	.L4
	cmpb	$57, %al
	jg	.L5
	cmpb	$47, %al
	jg	.L6
	cmpb	$43, %al
	je	.L14
	jle	.L32
	cmpb	$45, %al
	je	.L14
	cmpb	$47, %al
	jne	.L17
.L16:
	movl	$63, %edx
.L4:
	sall	$6, %ebx
	leal	6(%ecx), %eax
	orl	%edx, %ebx
	cmpl	$7, %eax
	jg	.L33
	movl	%eax, %ecx
	jmp	.L8
	.p2align 4,,10
	.p2align 3
.L32:
	subl	$9, %eax
	cmpb	$23, %al
	ja	.L17
	movl	$8388627, %edx
	btl	%eax, %edx
	jc	.L8
.L17:
	movl	$-1, %ebp
.L1:
	popl	%ebx
	.cfi_remember_state
	.cfi_restore 3
	.cfi_def_cfa_offset 16
	movl	%ebp, %eax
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
.L5:
	.cfi_restore_state
	cmpb	$95, %al
	je	.L16
	subl	$97, %eax
	cmpb	$25, %al
	ja	.L17
	leal	-71(%edi), %edx
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L14:
	movl	$62, %edx
	jmp	.L4
	.p2align 4,,10
	.p2align 3
.L6:
	leal	4(%edi), %edx
	jmp	.L4
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
