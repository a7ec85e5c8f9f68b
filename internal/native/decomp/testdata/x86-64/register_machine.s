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
	testl	%edx, %edx
	jle	.L32
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movq	%rdi, %r9
	movq	%rsi, %r8
	leal	-1(%rdx), %edi
	xorl	%esi, %esi
	leaq	.L5(%rip), %r10
.L2:
	movslq	%esi, %rax
	movzbl	(%r9,%rax), %edx
	movq	%rdx, %rcx
	andl	$3, %ecx
	leaq	(%r8,%rcx,4), %r11
	movsbl	1(%r9,%rax), %ecx
	movq	%rcx, %rax
	andl	$3, %eax
	movl	(%r8,%rax,4), %ebx
	movl	%edx, %eax
	shrb	$4, %al
	cmpb	$-97, %dl
	ja	.L20
	movzbl	%al, %eax
	movslq	(%r10,%rax,4), %rax
	addq	%r10, %rax
	jmp	*%rax
	.section	.rodata
	.align 4
	.align 4
.L5:
	.long	.L1-.L5
	.long	.L13-.L5
	.long	.L30-.L5
	.long	.L11-.L5
	.long	.L10-.L5
	.long	.L9-.L5
	.long	.L8-.L5
	.long	.L7-.L5
	.long	.L6-.L5
	.long	.L4-.L5
	.text
	.p2align 4,,10
	.p2align 3
.L9:
	imull	(%r11), %ebx
.L30:
	movl	%ebx, (%r11)
.L17:
	addl	$2, %esi
	subl	$1, %edi
	jnb	.L2
	movl	$-1, %esi
.L1:
	movl	%esi, %eax
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L6:
	.cfi_restore_state
	movl	(%r11), %eax
	subl	$1, %eax
	movl	%eax, (%r11)
.L15:
	addl	%esi, %ecx
	testl	%eax, %eax
	cmovne	%ecx, %esi
	jmp	.L17
	.p2align 4,,10
	.p2align 3
.L7:
	sarl	%cl, (%r11)
	jmp	.L17
	.p2align 4,,10
	.p2align 3
.L8:
	testl	%ebx, %ebx
	je	.L21
	movl	(%r11), %eax
	cltd
	idivl	%ebx
	movl	%edx, (%r11)
	jmp	.L17
	.p2align 4,,10
	.p2align 3
.L10:
	subl	%ebx, (%r11)
	jmp	.L17
	.p2align 4,,10
	.p2align 3
.L11:
	addl	%ebx, (%r11)
	jmp	.L17
	.p2align 4,,10
	.p2align 3
.L13:
	movl	%ecx, (%r11)
	jmp	.L17
	.p2align 4,,10
	.p2align 3
.L4:
	movl	(%r11), %eax
	jmp	.L15
.L21:
	movl	$-2, %esi
	jmp	.L1
.L32:
	.cfi_def_cfa_offset 8
	.cfi_restore 3
	movl	$-1, %eax
	ret
	.cfi_endproc
	.section	.text.unlikely
	.cfi_startproc
	.type	subject.cold, @function
subject.cold:
.LFSB11:
.L20:
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movl	$-3, %esi
	jmp	.L1
	.cfi_endproc
	.text
	.size	subject, .-subject
	.section	.text.unlikely
	.size	subject.cold, .-subject.cold
.LCOLDE0:
	.text
.LHOTE0:
	.section	.note.GNU-stack,"",@progbits
