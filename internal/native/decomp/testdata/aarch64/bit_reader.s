	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	mov	x5, x0
	mov	w8, 0
	.p2align 3,,7
.L2:
	ldr	w4, [x5, 24]
	cmp	w4, 0
	bgt	.L4
	neg	w6, w4
	add	w0, w4, 8
	and	w6, w6, -8
	ldp	x3, x7, [x5]
	add	w6, w6, w0
	b	.L6
	.p2align 2,,3
.L23:
	add	x3, x3, 1
	str	x3, [x5]
	ldr	x0, [x5, 16]
	ldrb	w2, [x3, -1]
	str	w4, [x5, 24]
	orr	x2, x2, x0, lsl 8
	str	x2, [x5, 16]
	mov	x0, x2
	cmp	w6, w4
	beq	.L7
.L6:
	add	w4, w4, 8
	cmp	x7, x3
	bne	.L23
.L9:
	mov	w0, 0
.L3:
	ret
.L4:
	ldr	x0, [x5, 16]
	mov	w6, w4
	mov	x2, x0
	.p2align 3,,7
.L7:
	sub	w6, w6, #1
	str	w6, [x5, 24]
	lsr	x2, x2, x6
	tbnz	x2, 0, .L24
	add	w8, w8, 1
	cmp	w8, 25
	bne	.L2
	mov	w0, 0
	b	.L3
.L24:
	cmp	w8, w6
	ble	.L12
	ldp	x2, x4, [x5]
	b	.L11
	.p2align 2,,3
.L25:
	add	x2, x2, 1
	str	x2, [x5]
	ldrb	w3, [x2, -1]
	str	w6, [x5, 24]
	orr	x0, x3, x0, lsl 8
	str	x0, [x5, 16]
	cmp	w8, w6
	ble	.L12
.L11:
	add	w6, w6, 8
	cmp	x4, x2
	bne	.L25
	b	.L9
.L12:
	sub	w6, w6, w8
	mov	w2, 1
	mov	w3, -1
	str	w6, [x5, 24]
	lsr	x0, x0, x6
	lsl	w3, w3, w8
	bic	w3, w0, w3
	lsl	w0, w2, w8
	sub	w0, w0, #1
	add	w3, w3, w0
	mov	w0, w2
	add	w4, w3, w2
	add	w2, w3, w3, lsr 31
	tst	x3, 1
	asr	w3, w4, 1
	neg	w2, w2, asr 1
	csel	w2, w2, w3, eq
	str	w2, [x1]
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
