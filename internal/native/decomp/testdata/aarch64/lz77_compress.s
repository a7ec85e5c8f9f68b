	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	mov	w15, w1
	mov	x11, x0
	cmp	w1, 0
	ble	.L10
	mov	x14, x2
	sub	w12, w1, #1
	mov	w9, 0
	mov	w0, 0
	mov	w16, 32
	.p2align 3,,7
.L9:
	cmp	w9, 32
	csel	w8, w9, w16, ge
	sub	w8, w8, #32
	cmp	w8, w9
	bge	.L11
	sxtw	x5, w8
	sub	w7, w12, w9
	sxtw	x6, w9
	mov	w13, 0
	mov	w10, 0
	.p2align 3,,7
.L4:
	cmp	w9, w12
	bge	.L7
	add	x2, x11, x5
	mov	w1, 0
	b	.L8
	.p2align 2,,3
.L19:
	cmp	w7, w1
	beq	.L5
.L8:
	sub	x3, x2, x5
	ldrb	w4, [x2]
	add	x2, x2, 1
	ldrb	w3, [x3, x6]
	cmp	w4, w3
	bne	.L5
	add	w1, w1, 1
	cmp	w1, 15
	bne	.L19
.L5:
	cmp	w1, w10
	ble	.L7
	mov	w10, w1
	sub	w13, w9, w8
.L7:
	add	w8, w8, 1
	add	x5, x5, 1
	cmp	w8, w9
	bne	.L4
	and	w2, w10, 255
	add	w1, w10, w9
	and	w13, w13, 65535
	add	w10, w10, 1
.L3:
	strh	w13, [x14]
	add	w9, w9, w10
	strb	w2, [x14, 2]
	add	w0, w0, 1
	add	x14, x14, 4
	ldrb	w1, [x11, w1, sxtw]
	strb	w1, [x14, -1]
	cmp	w15, w9
	bgt	.L9
	ret
.L11:
	mov	w1, w9
	mov	w10, 1
	mov	w2, 0
	mov	w13, 0
	b	.L3
.L10:
	mov	w0, 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
