	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	sub	sp, sp, #48
	.cfi_def_cfa_offset 48
	mov	x14, x0
	mvni	v0.4s, 0
	add	x5, sp, 16
	add	x8, sp, 8
	mov	x13, sp
	mov	w15, 1
	str	xzr, [sp, 8]
	stp	q0, q0, [x5]
	str	wzr, [x5, w1, sxtw 2]
	str	d0, [sp]
	.p2align 3,,7
.L8:
	mov	x1, 1
	mov	w0, -1
	b	.L3
	.p2align 2,,3
.L26:
	ldr	w6, [x5, w0, sxtw 2]
	cmp	w4, w6
	csel	w0, w0, w7, cs
.L2:
	add	x1, x1, 1
	cmp	x1, 9
	beq	.L25
.L3:
	add	x4, x8, x1
	add	x6, x5, x1, lsl 2
	sub	w7, w1, #1
	ldrb	w4, [x4, -1]
	cbnz	w4, .L2
	ldr	w4, [x6, -4]
	cmn	w4, #1
	beq	.L2
	cmn	w0, #1
	bne	.L26
	add	x1, x1, 1
	mov	w0, w7
	cmp	x1, 9
	bne	.L3
	.p2align 3,,7
.L25:
	cmn	w0, #1
	beq	.L1
	cmp	w0, w2
	beq	.L10
	add	x7, x14, w0, sxtw 4
	sbfiz	x12, x0, 2, 32
	sub	x7, x7, #2
	mov	x1, 1
	strb	w15, [x8, w0, sxtw]
	.p2align 3,,7
.L7:
	ldrh	w4, [x7, x1, lsl 1]
	add	x6, x5, x1, lsl 2
	cbz	w4, .L6
	ldr	w10, [x5, x12]
	add	x11, x13, x1
	ldr	w9, [x6, -4]
	add	w4, w4, w10
	cmp	w4, w9
	bcs	.L6
	str	w4, [x6, -4]
	strb	w0, [x11, -1]
.L6:
	add	x1, x1, 1
	cmp	x1, 9
	bne	.L7
	b	.L8
.L10:
	mov	w0, w2
	mov	x4, sp
	.p2align 3,,7
.L5:
	add	w1, w0, 48
	ldrsb	w0, [x4, w0, sxtw]
	strb	w1, [x3], 1
	tbz	w0, #31, .L5
	ldr	w0, [x5, w2, sxtw 2]
	strb	wzr, [x3]
.L1:
	add	sp, sp, 48
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
