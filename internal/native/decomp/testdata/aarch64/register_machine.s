	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	mov	x5, x0
	sub	w4, w2, #1
	mov	w0, 0
	cmp	w2, 0
	ble	.L18
.L2:
	add	x3, x5, w0, sxtw
	ldrb	w2, [x5, w0, sxtw]
	and	x6, x2, 3
	ldrb	w3, [x3, 1]
	lsr	w2, w2, 4
	and	x7, x3, 3
	sxtb	w8, w3
	ldr	w7, [x1, x7, lsl 2]
	cmp	w2, 5
	beq	.L4
	bhi	.L5
	cmp	w2, 2
	beq	.L6
	bls	.L33
	cmp	w2, 3
	beq	.L34
	ldr	w2, [x1, x6, lsl 2]
	sub	w4, w4, #1
	add	w0, w0, 2
	sub	w2, w2, w7
	str	w2, [x1, x6, lsl 2]
	cmn	w4, #1
	bne	.L2
	.p2align 3,,7
.L18:
	mov	w0, -1
.L1:
	ret
	.p2align 2,,3
.L5:
	cmp	w2, 8
	beq	.L11
	bls	.L35
	cmp	w2, 9
	bne	.L20
	ldr	w2, [x1, x6, lsl 2]
	add	w8, w0, w8
	cmp	w2, 0
	csel	w0, w8, w0, ne
.L37:
	sub	w4, w4, #1
	add	w0, w0, 2
	cmn	w4, #1
	bne	.L2
	b	.L18
	.p2align 2,,3
.L33:
	cbz	w2, .L1
	sub	w4, w4, #1
	str	w8, [x1, x6, lsl 2]
	add	w0, w0, 2
	cmn	w4, #1
	bne	.L2
	b	.L18
	.p2align 2,,3
.L20:
	mov	w0, -3
	ret
	.p2align 2,,3
.L35:
	cmp	w2, 6
	beq	.L36
	ldr	w2, [x1, x6, lsl 2]
	sub	w4, w4, #1
	add	w0, w0, 2
	asr	w2, w2, w3
	str	w2, [x1, x6, lsl 2]
	cmn	w4, #1
	bne	.L2
	b	.L18
	.p2align 2,,3
.L36:
	cbz	w7, .L21
	ldr	w3, [x1, x6, lsl 2]
	sub	w4, w4, #1
	add	w0, w0, 2
	sdiv	w2, w3, w7
	msub	w2, w2, w7, w3
	str	w2, [x1, x6, lsl 2]
	cmn	w4, #1
	bne	.L2
	b	.L18
	.p2align 2,,3
.L34:
	ldr	w2, [x1, x6, lsl 2]
	sub	w4, w4, #1
	add	w0, w0, 2
	add	w2, w2, w7
	str	w2, [x1, x6, lsl 2]
	cmn	w4, #1
	bne	.L2
	b	.L18
	.p2align 2,,3
.L4:
	ldr	w2, [x1, x6, lsl 2]
	sub	w4, w4, #1
	add	w0, w0, 2
	mul	w2, w2, w7
	str	w2, [x1, x6, lsl 2]
	cmn	w4, #1
	bne	.L2
	b	.L18
	.p2align 2,,3
.L11:
	ldr	w2, [x1, x6, lsl 2]
	add	w8, w0, w8
	sub	w2, w2, #1
	str	w2, [x1, x6, lsl 2]
	cmp	w2, 0
	csel	w0, w8, w0, ne
	b	.L37
	.p2align 2,,3
.L6:
	sub	w4, w4, #1
	str	w7, [x1, x6, lsl 2]
	add	w0, w0, 2
	cmn	w4, #1
	bne	.L2
	b	.L18
.L21:
	mov	w0, -2
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
