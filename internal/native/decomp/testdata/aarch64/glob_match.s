	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	ldrsb	w3, [x1]
	cbz	w3, .L2
	mov	x6, 0
	mov	x7, 0
	.p2align 3,,7
.L12:
	ldrsb	w2, [x0]
	cmp	w2, 42
	beq	.L36
	cmp	w2, 91
	beq	.L37
	cmp	w2, 63
	add	x0, x0, 1
	ccmp	w2, w3, 4, ne
	add	x1, x1, 1
	beq	.L4
	cbz	x7, .L15
.L39:
	add	x6, x6, 1
	mov	x0, x7
	mov	x1, x6
.L4:
	ldrsb	w3, [x1]
	cbnz	w3, .L12
.L2:
	ldrsb	w1, [x0]
	cmp	w1, 42
	bne	.L13
	.p2align 3,,7
.L14:
	ldrsb	w1, [x0, 1]!
	cmp	w1, 42
	beq	.L14
.L13:
	cmp	w1, 0
	cset	w0, eq
	ret
	.p2align 2,,3
.L36:
	add	x0, x0, 1
	mov	x6, x1
	mov	x7, x0
	b	.L4
	.p2align 2,,3
.L37:
	ldrsb	w2, [x0, 1]
	cmp	w2, 33
	cset	x4, eq
	cset	w9, eq
	add	x4, x4, 1
	add	x2, x0, x4
	ldrsb	w0, [x0, x4]
	cmp	w0, 0
	cset	w4, ne
	cmp	w0, 93
	ccmp	w4, 0, 4, ne
	beq	.L6
	mov	w5, 0
	b	.L9
	.p2align 2,,3
.L7:
	cmp	w0, w3
	mov	w0, w4
	cset	w4, eq
	cmp	w0, 0
	orr	w5, w5, w4
	cset	w4, ne
	cmp	w0, 93
	add	x2, x2, 1
	ccmp	w4, 0, 4, ne
	beq	.L38
.L9:
	ldrsb	w4, [x2, 1]
	cmp	w4, 45
	bne	.L7
	ldrsb	w8, [x2, 2]
	cmp	w8, 93
	ccmp	w8, 0, 4, ne
	beq	.L7
	cmp	w8, w3
	add	x2, x2, 2
	ccmp	w0, w3, 0, ge
	ldrsb	w0, [x2, 1]
	cset	w4, le
	add	x2, x2, 1
	cmp	w0, 0
	orr	w5, w5, w4
	cset	w4, ne
	cmp	w0, 93
	ccmp	w4, 0, 4, ne
	bne	.L9
	.p2align 3,,7
.L38:
	eor	w9, w5, w9
.L6:
	cmp	w9, 0
	add	x0, x2, 1
	ccmp	w4, 0, 4, ne
	add	x1, x1, 1
	bne	.L4
	cbnz	x7, .L39
.L15:
	mov	w0, 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
