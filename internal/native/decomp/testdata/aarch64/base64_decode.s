	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	ldrsb	w2, [x1]
	mov	x6, x0
	mov	w0, 0
	cmp	w2, 61
	ccmp	w2, 0, 4, ne
	beq	.L1
	mov	x7, 9728
	mov	w4, 0
	mov	w5, 0
	movk	x7, 0x1, lsl 32
	b	.L9
	.p2align 2,,3
.L20:
	mov	w2, w3
.L4:
	add	w3, w4, 6
	orr	w5, w2, w5, lsl 6
	cmp	w3, 7
	ble	.L17
.L22:
	sub	w4, w4, #2
	lsr	w2, w5, w4
	strb	w2, [x6, w0, sxtw]
	add	w0, w0, 1
.L8:
	ldrsb	w2, [x1, 1]!
	cmp	w2, 61
	ccmp	w2, 0, 4, ne
	beq	.L1
.L9:
	sub	w3, w2, #65
	cmp	w3, 25
	bls	.L20
	cmp	w2, 57
	bgt	.L5
	cmp	w2, 47
	bgt	.L6
	cmp	w2, 43
	beq	.L13
	ble	.L21
	cmp	w2, 45
	beq	.L13
	cmp	w2, 47
	bne	.L16
.L15:
	mov	w2, 63
	add	w3, w4, 6
	orr	w5, w2, w5, lsl 6
	cmp	w3, 7
	bgt	.L22
.L17:
	ldrsb	w2, [x1, 1]!
	mov	w4, w3
	cmp	w2, 61
	ccmp	w2, 0, 4, ne
	bne	.L9
.L1:
	ret
	.p2align 2,,3
.L21:
	sub	w3, w2, #9
	and	w3, w3, 255
	cmp	w3, 23
	bhi	.L16
	lsr	x2, x7, x2
	tbnz	x2, 0, .L8
.L16:
	mov	w0, -1
	ret
	.p2align 2,,3
.L5:
	cmp	w2, 95
	beq	.L15
	sub	w3, w2, #97
	and	w3, w3, 255
	cmp	w3, 25
	bhi	.L16
	sub	w2, w2, #71
	b	.L4
	.p2align 2,,3
.L13:
	mov	w2, 62
	b	.L4
	.p2align 2,,3
.L6:
	add	w2, w2, 4
	b	.L4
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
