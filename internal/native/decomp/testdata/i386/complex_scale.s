	.text
	.p2align 4
	.globl	subject
	.type	subject, @function
subject:
	.cfi_startproc
	movl	24(%esp), %ecx
	flds	8(%esp)
	movl	4(%esp), %edx
	flds	12(%esp)
	leal	-1(%ecx), %eax
	flds	16(%esp)
	flds	20(%esp)
	testl	%ecx, %ecx
	jle	.L6
	.p2align 4,,10
	.p2align 3
.L3:
	fld	%st(1)
	fmul	%st(4), %st
	fld	%st(1)
	fmul	%st(4), %st
	fsubrp	%st, %st(1)
	fxch	%st(4)
	fmul	%st(1), %st
	fxch	%st(3)
	fmul	%st(2), %st
	faddp	%st, %st(3)
	subl	$1, %eax
	jnb	.L3
	fstp	%st(0)
	fstp	%st(0)
	fxch	%st(1)
	jmp	.L2
	.p2align 4,,10
	.p2align 3
.L6:
	fstp	%st(0)
	fstp	%st(0)
	fxch	%st(1)
.L2:
	fstps	(%edx)
	movl	%edx, %eax
	fstps	4(%edx)
	ret	$4
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
