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
	subl	$8, %esp
	.cfi_def_cfa_offset 28
	movl	32(%esp), %ebp
	movl	28(%esp), %esi
	testl	%ebp, %ebp
	je	.L11
	xorl	%edx, %edx
	movl	$0, (%esp)
	movzbl	(%esi,%edx), %ecx
	leal	1(%edx), %eax
	movl	%ecx, %ebx
	testb	%cl, %cl
	js	.L23
.L3:
	addl	$1, (%esp)
	movl	36(%esp), %edx
	movl	(%esp), %edi
	movl	%ecx, -4(%edx,%edi,4)
	cmpl	%ebp, %eax
	jnb	.L1
	movl	%eax, %edx
	movzbl	(%esi,%edx), %ecx
	leal	1(%edx), %eax
	movl	%ecx, %ebx
	testb	%cl, %cl
	jns	.L3
.L23:
	andl	$-32, %ecx
	cmpb	$-64, %cl
	je	.L24
	movl	%ebx, %ecx
	andl	$-16, %ecx
	cmpb	$-32, %cl
	je	.L25
	movl	%ebx, %ecx
	andl	$-8, %ecx
	cmpb	$-16, %cl
	jne	.L12
	movl	%ebx, %ecx
	movl	$2, %edi
	movl	$65536, %ebx
	andl	$7, %ecx
.L5:
	cmpl	%eax, %ebp
	je	.L15
	movl	%ebx, 4(%esp)
	leal	2(%edi,%edx), %edi
	jmp	.L9
	.p2align 4,,10
	.p2align 3
.L27:
	sall	$6, %ecx
	andl	$63, %edx
	addl	$1, %eax
	orl	%edx, %ecx
	cmpl	%edi, %eax
	je	.L26
	cmpl	%eax, %ebp
	je	.L15
.L9:
	movzbl	(%esi,%eax), %edx
	movl	%edx, %ebx
	andl	$-64, %ebx
	cmpb	$-128, %bl
	je	.L27
.L15:
	movl	$-2, (%esp)
.L1:
	movl	(%esp), %eax
	addl	$8, %esp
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
.L24:
	.cfi_restore_state
	movl	%ebx, %ecx
	xorl	%edi, %edi
	movl	$128, %ebx
	andl	$31, %ecx
	jmp	.L5
	.p2align 4,,10
	.p2align 3
.L26:
	movl	4(%esp), %ebx
	cmpl	%ebx, %ecx
	jb	.L17
	cmpl	$1114111, %ecx
	jbe	.L28
	.p2align 4,,10
	.p2align 3
.L17:
	movl	$-3, (%esp)
	jmp	.L1
	.p2align 4,,10
	.p2align 3
.L25:
	movl	%ebx, %ecx
	movl	$1, %edi
	movl	$2048, %ebx
	andl	$15, %ecx
	jmp	.L5
.L11:
	movl	$0, (%esp)
	jmp	.L1
.L12:
	movl	$-1, (%esp)
	jmp	.L1
.L28:
	leal	-55296(%ecx), %edx
	cmpl	$2047, %edx
	ja	.L3
	jmp	.L17
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
