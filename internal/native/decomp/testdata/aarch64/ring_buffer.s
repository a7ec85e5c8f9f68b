	.arch armv8-a
	.text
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
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -48
	.cfi_offset 20, -40
	mov	x20, x0
	ldrb	w0, [x0, 32]
	mov	x19, 0
	cbnz	w0, .L1
	ldp	w0, w4, [x20, 24]
	stp	x21, x22, [sp, 32]
	.cfi_offset 22, -24
	.cfi_offset 21, -32
	mov	x22, 24
	add	x3, x0, x22
	mov	x21, -6148914691236517206
	sub	x3, x3, x4
	movk	x21, 0xaaab, lsl 0
	umulh	x19, x3, x21
	lsr	x19, x19, 4
	add	x19, x19, x19, lsl 1
	sub	x19, x3, x19, lsl 3
	sub	x19, x22, x19
	cmp	x19, x2
	csel	x19, x19, x2, ls
	cbz	x19, .L8
	sub	x22, x22, x0
	add	x0, x20, x0
	cmp	x22, x19
	str	x23, [sp, 48]
	.cfi_offset 23, -16
	csel	x22, x22, x19, ls
	mov	x23, x1
	mov	x2, x22
	bl	memcpy
	add	x1, x23, x22
	sub	x2, x19, x22
	mov	x0, x20
	bl	memcpy
	ldp	w1, w2, [x20, 24]
	ldr	x23, [sp, 48]
	.cfi_restore 23
	add	x1, x1, x19
	umulh	x0, x1, x21
	ldp	x21, x22, [sp, 32]
	.cfi_restore 22
	.cfi_restore 21
	lsr	x0, x0, 4
	add	x0, x0, x0, lsl 1
	sub	x0, x1, x0, lsl 3
	str	w0, [x20, 24]
	cmp	w2, w0
	cset	w0, eq
	strb	w0, [x20, 32]
.L1:
	mov	x0, x19
	ldp	x19, x20, [sp, 16]
	ldp	x29, x30, [sp], 64
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L8:
	.cfi_def_cfa_offset 64
	.cfi_offset 19, -48
	.cfi_offset 20, -40
	.cfi_offset 21, -32
	.cfi_offset 22, -24
	.cfi_offset 29, -64
	.cfi_offset 30, -56
	ldp	x21, x22, [sp, 32]
	.cfi_restore 22
	.cfi_restore 21
	mov	x0, x19
	ldp	x19, x20, [sp, 16]
	ldp	x29, x30, [sp], 64
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
