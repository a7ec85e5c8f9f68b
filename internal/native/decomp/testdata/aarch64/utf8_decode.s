	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	cbz	x1, .L11
	mov	x4, 0
	mov	x8, 1
	add	x3, x4, 1
	ldrb	w5, [x0, x4]
	cmp	w5, 127
	bhi	.L22
.L3:
	sub	x4, x2, #4
	add	x6, x8, 1
	str	w5, [x4, x8, lsl 2]
	cmp	x1, x3
	bls	.L23
	mov	x4, x3
	mov	x8, x6
	add	x3, x4, 1
	ldrb	w5, [x0, x4]
	cmp	w5, 127
	bls	.L3
.L22:
	and	w6, w5, 224
	cmp	w6, 192
	beq	.L24
	and	w6, w5, 240
	cmp	w6, 224
	beq	.L25
	and	w6, w5, 248
	cmp	w6, 240
	bne	.L12
	and	w5, w5, 7
	mov	w7, 2
	mov	w9, 65536
.L5:
	cmp	x1, x3
	beq	.L15
	add	x4, x4, 2
	add	x7, x4, w7, sxtw
	b	.L9
	.p2align 2,,3
.L27:
	bfi	w4, w5, 6, 26
	mov	w5, w4
	cmp	x3, x7
	beq	.L26
	cmp	x1, x3
	beq	.L15
.L9:
	ldrb	w4, [x0, x3]
	add	x3, x3, 1
	and	w6, w4, 192
	cmp	w6, 128
	beq	.L27
.L15:
	mov	w0, -2
	ret
	.p2align 2,,3
.L24:
	and	w5, w5, 31
	mov	w7, 0
	mov	w9, 128
	b	.L5
	.p2align 2,,3
.L25:
	and	w5, w5, 15
	mov	w7, 1
	mov	w9, 2048
	b	.L5
.L23:
	mov	w0, w8
	ret
.L11:
	mov	w0, 0
	ret
	.p2align 2,,3
.L26:
	cmp	w4, w9
	mov	w4, 1114111
	ccmp	w5, w4, 2, cs
	bls	.L28
	mov	w0, -3
.L29:
	ret
.L12:
	mov	w0, -1
	ret
.L28:
	mov	w4, -55296
	add	w4, w5, w4
	cmp	w4, 2047
	bhi	.L3
	mov	w0, -3
	b	.L29
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
