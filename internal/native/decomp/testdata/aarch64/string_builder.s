	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.type	append, %function
append:
	.cfi_startproc
	stp	x29, x30, [sp, -48]!
	.cfi_def_cfa_offset 48
	.cfi_offset 29, -48
	.cfi_offset 30, -40
	add	x3, x2, 1
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -32
	.cfi_offset 20, -24
	mov	x20, x0
	stp	x21, x22, [sp, 32]
	.cfi_offset 21, -16
	.cfi_offset 22, -8
	mov	x21, x2
	mov	x22, x1
	ldp	x2, x19, [x0, 8]
	ldr	x0, [x0]
	add	x3, x3, x2
	cmp	x3, x19
	bls	.L2
	cbz	x19, .L12
	.p2align 3,,7
.L5:
	add	x19, x19, x19, lsr 1
	cmp	x3, x19
	bhi	.L5
.L4:
	mov	x1, x19
	bl	realloc
	cbz	x0, .L8
	ldr	x2, [x20, 8]
	str	x0, [x20]
	str	x19, [x20, 16]
.L2:
	mov	x1, x22
	add	x0, x0, x2
	mov	x2, x21
	bl	memcpy
	ldp	x1, x2, [x20]
	mov	w0, 1
	add	x21, x21, x2
	str	x21, [x20, 8]
	strb	wzr, [x1, x21]
.L6:
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldp	x29, x30, [sp], 48
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L12:
	.cfi_restore_state
	mov	x19, 8
	cmp	x3, x19
	bls	.L4
	add	x19, x19, x19, lsr 1
	cmp	x3, x19
	bhi	.L5
	b	.L4
.L8:
	mov	w0, 0
	b	.L6
	.cfi_endproc
	.size	append, .-append
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -64]!
	.cfi_def_cfa_offset 64
	.cfi_offset 29, -64
	.cfi_offset 30, -56
	mov	x29, sp
	stp	x21, x22, [sp, 32]
	.cfi_offset 21, -32
	.cfi_offset 22, -24
	mov	x22, x0
	stp	x23, x24, [sp, 48]
	ldrsb	w0, [x2]
	.cfi_offset 23, -16
	.cfi_offset 24, -8
	cbz	w0, .L16
	mov	x21, x2
	mov	x24, x3
	mov	w23, 0
	stp	x19, x20, [sp, 16]
	.cfi_offset 20, -40
	.cfi_offset 19, -48
	mov	x19, x1
	b	.L14
	.p2align 2,,3
.L17:
	sub	x2, x20, x19
	bl	append
	mov	w1, w0
	add	w23, w23, 1
	mov	x0, x24
	tst	w1, 255
	beq	.L33
	bl	strlen
	mov	x2, x0
	mov	x1, x24
	mov	x0, x22
	bl	append
	mov	w1, w0
	mov	x0, x21
	tst	w1, 255
	beq	.L33
	bl	strlen
	add	x19, x20, x0
.L14:
	mov	x1, x21
	mov	x0, x19
	bl	strstr
	mov	x20, x0
	mov	x1, x19
	mov	x0, x22
	cbnz	x20, .L17
	mov	x0, x19
	bl	strlen
	mov	x1, x19
	mov	x2, x0
	mov	x0, x22
	bl	append
	tst	w0, 255
	beq	.L33
	ldp	x19, x20, [sp, 16]
	.cfi_remember_state
	.cfi_restore 20
	.cfi_restore 19
	mov	w0, w23
	ldp	x21, x22, [sp, 32]
	ldp	x23, x24, [sp, 48]
	ldp	x29, x30, [sp], 64
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 23
	.cfi_restore 24
	.cfi_restore 21
	.cfi_restore 22
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L33:
	.cfi_restore_state
	ldp	x19, x20, [sp, 16]
	.cfi_restore 20
	.cfi_restore 19
.L16:
	mov	w23, -1
	ldp	x21, x22, [sp, 32]
	mov	w0, w23
	ldp	x23, x24, [sp, 48]
	ldp	x29, x30, [sp], 64
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 23
	.cfi_restore 24
	.cfi_restore 21
	.cfi_restore 22
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
