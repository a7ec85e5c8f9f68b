	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	cbz	x2, .L12
	adrp	x7, .LANCHOR0
	mov	x4, 1
	mov	x5, x0
	add	x7, x7, :lo12:.LANCHOR0
	sub	x10, x1, #1
	add	x11, x1, x4
	mov	x6, 2
	mov	w13, 61
	b	.L8
	.p2align 2,,3
.L18:
	ldrb	w8, [x11, x4]
	orr	w3, w3, w8
	lsr	w9, w3, 18
	ubfx	x8, x3, 12, 6
	ldrb	w9, [x7, w9, uxtw]
	ldrb	w8, [x7, w8, uxtw]
	strb	w9, [x5]
	strb	w8, [x5, 1]
	cmp	x2, x4
	bls	.L5
.L10:
	ubfx	x8, x3, 6, 6
	ldrb	w8, [x7, w8, uxtw]
	strb	w8, [x5, 2]
	cmp	x2, x6
	bls	.L9
.L6:
	and	w3, w3, 63
	add	x5, x5, 4
	add	x6, x6, 3
	ldrsb	w8, [x7, w3, uxtw]
	add	x3, x4, 2
	strb	w8, [x5, -1]
	add	x4, x4, 3
	cmp	x3, x2
	bcs	.L17
.L8:
	ldrb	w3, [x10, x4]
	lsl	w3, w3, 16
	cmp	x2, x4
	bls	.L3
	ldrb	w8, [x1, x4]
	orr	w3, w3, w8, lsl 8
.L3:
	cmp	x2, x6
	bhi	.L18
	lsr	w8, w3, 18
	ubfx	x12, x3, 12, 6
	ldrb	w9, [x7, w8, uxtw]
	ldrb	w8, [x7, w12, uxtw]
	strb	w9, [x5]
	strb	w8, [x5, 1]
	cmp	x2, x4
	bhi	.L10
	strb	w13, [x5, 2]
.L9:
	add	x5, x5, 4
	add	x3, x4, 2
	mov	w8, 61
	add	x6, x6, 3
	add	x4, x4, 3
	strb	w8, [x5, -1]
	cmp	x3, x2
	bcc	.L8
.L17:
	sub	x0, x5, x0
	strb	wzr, [x5]
	ret
	.p2align 2,,3
.L5:
	strb	w13, [x5, 2]
	b	.L6
	.p2align 2,,3
.L12:
	mov	x5, x0
	mov	x0, 0
	strb	wzr, [x5]
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata
	.align	4
	.set	.LANCHOR0,. + 0
	.type	digits.0, %object
	.size	digits.0, 65
digits.0:
	.string	"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	.section	.note.GNU-stack,"",@progbits
