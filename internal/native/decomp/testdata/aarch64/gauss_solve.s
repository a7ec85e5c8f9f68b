	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	mov	w3, w1
	mov	x10, x0
	mov	x13, x2
	cmp	w1, 0
	ble	.L18
	mov	x6, x0
	add	x11, x0, 40
	add	x14, x0, 80
	adrp	x0, .LC0
	mov	w9, 0
	add	w8, w9, 1
	ldr	d3, [x6]
	sub	w15, w1, #1
	ldr	d4, [x0, #:lo12:.LC0]
	sub	x2, x11, #40
	mov	x4, 0
	mov	w12, 40
	cmp	w3, w8
	ble	.L4
	.p2align 3,,7
.L28:
	mov	x0, x11
	mov	w1, w8
	mov	w7, w9
	.p2align 3,,7
.L6:
	ldr	d1, [x0, x4, lsl 3]
	fabs	d2, d3
	mov	x5, x0
	fabs	d0, d1
	fcmpe	d2, d0
	bmi	.L19
	fmov	d0, d2
	smaddl	x5, w7, w12, x10
.L5:
	add	w1, w1, 1
	add	x0, x0, 40
	cmp	w3, w1
	bne	.L6
.L7:
	fcmpe	d0, d4
	bmi	.L20
	mov	w7, w4
	cmp	w4, w3
	bgt	.L8
	mov	x0, x4
	.p2align 3,,7
.L9:
	ldr	d1, [x5, x0, lsl 3]
	ldr	d0, [x2, x0, lsl 3]
	str	d1, [x2, x0, lsl 3]
	str	d0, [x5, x0, lsl 3]
	add	x0, x0, 1
	cmp	w3, w0
	bge	.L9
.L8:
	cmp	w3, w8
	beq	.L10
	sub	w5, w15, w8
	mov	x1, x11
	add	x5, x5, x4
	add	x5, x5, x5, lsl 2
	add	x5, x14, x5, lsl 3
	.p2align 3,,7
.L13:
	ldr	d2, [x1, x4, lsl 3]
	ldr	d0, [x6]
	fdiv	d2, d2, d0
	cmp	w7, w3
	bgt	.L11
	mov	x0, x4
	.p2align 3,,7
.L12:
	ldr	d1, [x2, x0, lsl 3]
	ldr	d0, [x1, x0, lsl 3]
	fmul	d1, d2, d1
	fsub	d0, d0, d1
	str	d0, [x1, x0, lsl 3]
	add	x0, x0, 1
	cmp	w3, w0
	bge	.L12
.L11:
	add	x1, x1, 40
	cmp	x1, x5
	bne	.L13
	mov	w9, w8
	add	x11, x11, 40
	add	w8, w9, 1
	ldr	d3, [x6, 48]
	add	x6, x6, 48
	add	x4, x4, 1
	sub	x2, x11, #40
	cmp	w3, w8
	bgt	.L28
.L4:
	fabs	d0, d3
	mov	x5, x2
	b	.L7
	.p2align 2,,3
.L19:
	fmov	d3, d1
	mov	w7, w1
	b	.L5
.L10:
	mov	w3, 48
	mov	w0, 40
	sxtw	x2, w9
	mov	w1, w8
	smaddl	x3, w8, w3, x10
	sxtw	x4, w8
	smaddl	x9, w9, w0, x10
.L17:
	ldr	d1, [x9, x4, lsl 3]
	cmp	w1, w8
	bge	.L15
	uxtw	x0, w1
	.p2align 3,,7
.L16:
	ldr	d0, [x9, x0, lsl 3]
	ldr	d2, [x13, x0, lsl 3]
	add	x0, x0, 1
	fmul	d0, d0, d2
	fsub	d1, d1, d0
	cmp	w8, w0
	bgt	.L16
.L15:
	ldr	d0, [x3, -48]!
	sub	x9, x9, #40
	subs	w1, w1, #1
	fdiv	d1, d1, d0
	str	d1, [x13, x2, lsl 3]
	sub	x2, x2, #1
	bne	.L17
.L18:
	mov	w0, 1
	ret
.L20:
	mov	w0, 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst8,"aM",@progbits,8
	.align	3
.LC0:
	.word	-400107883
	.word	1041313291
	.section	.note.GNU-stack,"",@progbits
